// A whole team. Each robot senses objects, pools its readings, collects what looks
// dangerous, and drops its own work for anyone who asks for help.
//
//   teamcollab run --team examples/agentspeak/team.asl

threshold(0.5).   // The least probability of danger that is worth a trip.
enough(3).        // Readings of one object, after which another is not worth the walk.

distance(N, D) :- at(X, Y) & object(N, A, B, _) & D = math.sqrt((A - X) ** 2 + (B - Y) ** 2).

// Collect only on two readings, or on one of a sensor that is very sure.
suspect(N) :- threshold(T) & danger(N, P, Readings) & P >= T & (Readings > 1 | P >= 0.8 | surveyed).
open(N) :- not claimed(N, _) & .count(failed(N, _)) < 2 & not left(N)
         & not (failed(N, When) & time(Now) & Now < When + 30).
doubtful(N) :- enough(K) & danger(N, P, Readings) & Readings < K & P > 0.05 & P < 0.95
             & not sensed(N) & not failed(N, _).
surveyed :- not doubtful(_) & not unexplored(_).
is(Role) :- .my_name(Me) & role(Me, Role).
loaded :- .my_name(Me) & carrying(Me, _).
still_waiting(Who, N) :- robot(Who, X, Y) & object(N, A, B, _) & (A - X) ** 2 + (B - Y) ** 2 < 4.

!start.

// Each robot begins in a room of its own.
+!start : not loaded & not is(lifter) & .my_name(Me) & .findall(R, role(R, _), Team)
        & .nth(I, Team, Me) & .count(room(_, _, _), Rooms)
   <- relay(true); !!work(survey(I mod Rooms + 1)).
+!start <- relay(true); !!work(stop).

+!work(First) <- First; !work.
-!work(_) <- !work.

+!work <- !choose; !work.
-!work <- .wait(500); !work.

+!choose : loaded <- deliver.
+!choose : not is(scout) & .findall(by(D, N), suspect(N) & open(N) & distance(N, D), Found)
         & .min(Found, by(_, N))
   <- finish(false); !collect(N).
+!choose : not is(lifter) & .findall(by(D, N), doubtful(N) & distance(N, D), Found)
         & .min(Found, by(_, N))
   <- finish(false); !inspect(N).
+!choose : not is(lifter) & unexplored(Room) <- survey(Room).
+!choose : put_off(Who, N) & still_waiting(Who, N)
   <- -put_off(Who, N); !!help(Who, N); .drop_intention(choose).
+!choose : not in_goal <- meet.
+!choose : not voted
   <- meet; .broadcast(tell, status(finished, none, none)); finish(true); .wait(voted, 2000, _).
+!choose <- .wait(1000).

+!collect(N) <- lift(N); deliver.
-!collect(N) : time(Now) <- +failed(N, Now).

+!inspect(N) <- inspect(N).
-!inspect(N) : time(Now) <- +failed(N, Now).

// Teammates' readings may clear an object while its squad is still gathering.
+danger(N, P, _) : threshold(T) & P < T & .intend(collect(N)) & not loaded <- !restart.

@restart[atomic]
+!restart <- .drop_desire(work); .drop_desire(work(_)); .drop_desire(help(_, _)); !!work.

// Calls for help. Of two robots that are both raising squads, the earlier name goes first.
// Someone who asks twice may not know that rule, and is helped.
+need_help(N, _)[source(Who)] : .intend(help(Who, _)) <- !offer(Who, N).
+need_help(N, _)[source(Who)] : loaded <- +put_off(Who, N); .send(Who, tell, refuse(carrying, N)).
+need_help(N, _)[source(Who)] : .desire(help(_, _)) <- .send(Who, tell, refuse(helping, N)).
@outranked[atomic]
+need_help(N, _)[source(Who)] : .intend(collect(Mine)) & weighs(Mine, W) & W > 1
                              & .my_name(Me) & Me < Who & not refused(Who, N)
   <- +refused(Who, N); .send(Who, tell, refuse(busy, N)).
@join[atomic]
+need_help(N, _)[source(Who)]
   <- .drop_desire(work); .drop_desire(work(_)); -refused(Who, N); !!help(Who, N).

+!help(Who, N) <- !offer(Who, N); escort(Who, N); !!work.
-!help(Who, N) <- .send(Who, tell, refuse(busy, N)); !!work.

+!offer(Who, none) <- .send(Who, tell, yes).
+!offer(Who, N) <- .send(Who, tell, offer_help(N)).

+release[source(Who)] : .desire(help(Who, _)) <- !restart.
+cancel_help(_)[source(Who)] : .desire(help(Who, _)) <- !restart.
+cancel_help(_)[source(Who)] <- -put_off(Who, _).

// What people ask.
+ask_status[source(Who)] : .intend(collect(N)) <- .send(Who, tell, status(collecting, N, none)).
+ask_status[source(Who)] : .intend(inspect(N)) <- .send(Who, tell, status(sensing, N, none)).
+ask_status[source(Who)] : .intend(help(_, N)) & N \== none
   <- .send(Who, tell, status(helping, N, none)).
+ask_status[source(Who)] : voted <- .send(Who, tell, status(finished, none, none)).
+ask_status[source(Who)] <- .send(Who, tell, status(sensing, none, none)).

+ask_whereabouts[source(Who)] : in_room(Room) <- .send(Who, tell, whereabouts(Room, none)).
+ask_whereabouts[source(Who)] : in_goal <- .send(Who, tell, whereabouts(none, goal)).
+ask_whereabouts[source(Who)] <- .send(Who, tell, whereabouts(none, outside)).

+ask_object(N)[source(Who)] : collected(N) <- .send(Who, tell, collected(N)).
+ask_object(N)[source(Who)] : object(N, _, _, Room)
   <- .send(Who, tell, object_in(N, Room));
      if (weighs(N, W)) { .send(Who, tell, weight(N, W)) }
      else { .send(Who, tell, not_known(weight, N)) };
      if (danger(N, P, Readings) & Readings > 0) { .send(Who, tell, belief(N, math.round(100 * P))) }.
+ask_object(N)[source(Who)] <- .send(Who, tell, unknown(N)).

+!leave_object(N)[source(Who)]
   <- +left(N); .send(Who, tell, yes); if (.intend(collect(N)) & not loaded) { !restart }.

// It takes no other order, and says so.
+!Order[source(Who)] : Who \== self <- .send(Who, tell, refuse(unspecified, none)).
