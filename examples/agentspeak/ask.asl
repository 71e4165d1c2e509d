// A leader asks rather than orders. Robot A wants every room surveyed, and asks round
// until somebody agrees. It keeps no record of who is busy: each robot knows, and may refuse.
// The requests and answers are plain English, so a person can take any seat.
//
//   teamcollab run --team examples/agentspeak/ask.asl --set robots=3

leader(a).
leading :- leader(Me) & .my_name(Me).

!start.

+!start : leading
   <- for (room(Room, _, _)) { !delegate(Room) }
      .wait(not (room(Room, _, _) & not done(_, Room)));
      .broadcast(tell, propose_end);
      finish(true).
+!start <- relay(true).

+!delegate(Room) : .findall(R, hears(R), Near) <- !ask(Near, Room).

+!ask([], Room) <- .wait(3000); !delegate(Room).
+!ask([Who | Others], Room)
   <- -yes[source(Who)]; -no[source(Who)]; -refuse(_, _)[source(Who)];
      .send(Who, achieve, sense_room(Room));
      .wait(yes[source(Who)] | no[source(Who)] | refuse(_, _)[source(Who)], 8000, _);
      if (yes[source(Who)]) { .print(Who, " will survey room ", Room) }
      else { !ask(Others, Room) }.

+!sense_room(_)[source(Who)] : busy | leading <- .send(Who, tell, refuse(busy, none)).
+!sense_room(Room)[source(Who)]
   <- +busy; .send(Who, tell, yes);
      survey(Room); meet;
      while (not hears(Who) & robot(Who, X, Y)) { go(X, Y) }
      .send(Who, tell, done(none, Room)); -busy.
-!sense_room(_)[source(Who)] <- -busy; .send(Who, tell, refuse(unspecified, none)).

+propose_end <- finish(true).

// "On my way" agrees too.
+on_my_way[source(Who)] <- +yes[source(Who)].
