# What the play page says when play is held up, or there is nothing to play.
connecting: Connecting…
not_answering: The server is not answering yet.
bad_link: This link does not work
no_token: Its last part is missing. Copy the whole invitation link, or ask for a new one.
link_ended: The experimenter has given this seat a new link, and this one no longer works.
elsewhere.title: This seat is in use elsewhere
elsewhere.text: This seat was opened in another tab or program.
elsewhere.retry: Play here instead
interrupted.title: This mission was interrupted
interrupted.text: This session was interrupted and cannot go on.
handed_over.title: Your seat was handed over
handed_over.text: >-
  The experimenter has given your robot to someone else for now. Stay on this page: it takes you
  back into the game if they hand it back, and tells you when the game is over.
lost.title: Reconnecting…
lost.text: Your seat, and all that you have seen and heard, are kept.
lost.stopped: Your robot has stopped. Your seat, and all that you have seen and heard, are kept.
experimenter.title: Paused
experimenter.text: The experimenter has paused the mission, and the clock with it.
recovery.title: Getting back together
recovery.text: The server was restarted. The mission goes on from here once your team is back.
restart.title: The server is restarting
restart.text: Stay on this page. It reconnects by itself, and the clock has stopped.
disk.title: Paused
disk.text: The server cannot save just now. The mission goes on as soon as it can.
error.unavailable: The server cannot be reached.
error.not_running: The mission is paused, or is not being played just now.
error.not_your_seat: This page no longer holds the seat.
error.rate_limited: That was too much at once. Wait a second.
