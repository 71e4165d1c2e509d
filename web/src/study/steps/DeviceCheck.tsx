import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { DeviceReport, DeviceStep } from "../../generated";
import { t } from "../../generated/words/study";
import { hasWebGl } from "../../play/views/ViewChoice";
import type { StudyLink } from "../link/StudyLink";
import { useRequest } from "../link/useRequest";
import { Problem } from "../parts/Problem";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";

const ECHOES = 5;

/** The median, so that one slow moment turns nobody away. */
async function measureDelay(link: StudyLink): Promise<number> {
  const delays = [];
  while (delays.length < ECHOES) {
    const sentAt = performance.now();
    await link.ask("echo");
    delays.push(performance.now() - sentAt);
  }
  return Math.round(delays.sort((a, b) => a - b)[Math.floor(ECHOES / 2)] ?? 0);
}

/** The page measures, and the server judges. */
export function DeviceCheck({ link, step }: StepProps<DeviceStep>) {
  const checking = useSignal(true);
  const request = useRequest(link);
  // No browser says whether there is a keyboard. A mouse is a good sign, and a key press is proof.
  const keyboard = useRef(matchMedia("(any-pointer: fine)").matches);
  const check = async (give_up: boolean) => {
    checking.value = true;
    const report: DeviceReport = {
      delay_ms: await measureDelay(link),
      width: innerWidth,
      height: innerHeight,
      keyboard: keyboard.current,
      webgl: hasWebGl(),
      give_up,
    };
    await request.send("device", report);
    checking.value = false;
  };
  const connected = link.connected.value;
  useEffect(() => {
    if (connected) check(false);
  }, [connected]);
  useEffect(() => {
    const noted = () => (keyboard.current = true);
    addEventListener("keydown", noted);
    return () => removeEventListener("keydown", noted);
  }, []);

  if (checking.value || !(step.problems.length || request.problem)) {
    return (
      <Sheet key="checking" title={t("device.checking.title")} centred>
        <div class="pulse" />
        <p class="muted">{t("device.checking")}</p>
      </Sheet>
    );
  }
  return (
    <Sheet title={t("device.title")}>
      <ul class="problems">
        {step.problems.map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </ul>
      {step.needs.keyboard && !keyboard.current && <p>{t("device.press_a_key")}</p>}
      <Problem>{request.problem}</Problem>
      <div class="row">
        <button type="button" class="primary large" onClick={() => check(false)}>
          {t("device.again")}
        </button>
        <button type="button" class="large" onClick={() => check(true)}>
          {t("device.give_up")}
        </button>
      </div>
    </Sheet>
  );
}
