// Search and rescue. Each robot searches rooms, clears what is in the way, carries whom it is
// able to, and comes when it is called. It names no kind, so it plays all five conditions.
//
//   teamcollab run --scenario rescue --team examples/agentspeak/rescue.asl

gap(X, Y, D) :- at(A, B) & D = math.sqrt((A - X) ** 2 + (B - Y) ** 2).
loaded :- .my_name(Me) & carrying(Me, _).
rested(Work) :- not (failed(Work, When) & time(Now) & Now < When + 15).
free(N) :- reachable(N) & not claimed(N, _) & rested(N).
can(Verb, N) :- .my_name(Me) & kind(N, Kind) & able(Me, Verb, Kind).
shut(Room) :- leads_to(Door, Room) & blocks(_, Door).

// Each piece of work, with how far off it is.
option(D, rescue(N))
   :- object(N, X, Y, _) & kind(N, Kind) & worth(Kind, P) & P > 0 & can(carry, N) & free(N)
    & gap(X, Y, D).
option(D, unblock(Verb, N))
   :- blocks(N, _) & object(N, X, Y, _) & can(Verb, N) & free(N) & gap(X, Y, D).
option(D + 3, look(Room))
   :- unexplored(Room) & not shut(Room) & rested(room(Room)) & room(Room, X, Y) & gap(X, Y, D).

!start.

+!start <- relay(true); !!act.

+!act <- !choose; !act.
-!act <- .wait(500); !act.

+!choose : loaded <- deliver.
+!choose : called(Who, N) <- -called(Who, N); !answer(Who, N).
+!choose : .findall(by(D, Work), option(D, Work), Found) & .min(Found, by(_, Work))
   <- finish(false); !Work.
+!choose : failed(Work, _) & not rested(Work) & .count(failed(Work, _)) < 3 <- .wait(1000).
+!choose <- finish(true); .wait(1000).

+!rescue(N) <- lift(N); deliver.
-!rescue(N) : time(Now) <- +failed(N, Now).

+!unblock(Verb, N) <- work(Verb, N).
-!unblock(_, N) : time(Now) <- +failed(N, Now).

+!look(Room) <- search(Room).
-!look(Room) : time(Now) <- +failed(room(Room), Now).

+!answer(_, N) : gone(N) | collected(N).
+!answer(Who, N) <- escort(Who, N).

// Of two robots that are both waiting for helpers, the later name gives way.
waiting :- (.intend(rescue(N)) & Verb = carry | .intend(unblock(Verb, N)))
         & .my_name(Me) & kind(N, Kind) & not able_alone(Me, Verb, Kind).
engaged(Who) :- loaded | progress(_) | .intend(answer(_, _)) | waiting & .my_name(Me) & Me < Who.

+need_help(N, _)[source(Who)] <- !called_by(Who, N).
+need_help_to(_, N, _, _, _)[source(Who)] <- !called_by(Who, N).
+ask_together(N)[source(Who)] <- !called_by(Who, N).
+follow_me[source(Who)] : carrying(Who, N) <- !called_by(Who, N).
+cancel_help(_)[source(Who)] <- .abolish(called(Who, _)).

+!called_by(Who, N) : engaged(Who) <- +called(Who, N).
@interrupt[atomic]
+!called_by(Who, N) <- +called(Who, N); .drop_desire(act); !!act.
