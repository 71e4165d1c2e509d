import { useEffect, useMemo, useState } from "preact/hooks";
import { clock } from "../../common/format";
import { filled } from "../../play/wording";

const REDRAW_MS = 250;

/** Counts down from the server's last word on the time left, so the device's clock plays no part. */
function Countdown({ seconds }: { seconds: number }) {
  const deadline = useMemo(() => performance.now() + seconds * 1000, [seconds]);
  const [left, setLeft] = useState(Math.ceil(seconds));
  useEffect(() => {
    const update = () => setLeft(Math.ceil((deadline - performance.now()) / 1000));
    const timer = setInterval(update, REDRAW_MS);
    return () => clearInterval(timer);
  }, [deadline]);
  return (
    <b role="timer" aria-live="off" class="countdown">
      {clock(left)}
    </b>
  );
}

/** A sentence with a countdown in its gap `time`. */
export function Timed({ text, seconds }: { text: string; seconds: number }) {
  return <>{filled(text, { time: <Countdown seconds={seconds} /> })}</>;
}
