import type { ComponentChildren } from "preact";
import logo from "../../common/logo.svg";
import { t } from "../../generated/words/study";
import type { StepProps } from "../props";
import { ReturnCodeNote } from "./ReturnCode";
import { WithdrawButton } from "./Withdraw";

type Props = Omit<StepProps, "step">;

/** What surrounds every step but live play: progress, the way out, and the connection's state. */
export function Frame({ link, view, children }: Props & { children: ComponentChildren }) {
  const { title, position, total, step } = view;
  const refusals = Object.values(link.outbox.value?.refusals.value ?? {});
  return (
    <>
      <header class="study-bar">
        <img src={logo} alt="" width={28} height={28} />
        <p class="study-title">{title}</p>
        {step.kind !== "end" && (
          <label class="progress muted">
            {t("step", { position, total })} <progress value={position} max={total} />
          </label>
        )}
        <Tools link={link} view={view} />
      </header>
      <div role="alert" class="study-alerts">
        {!link.connected.value && !link.gaveWay.value && step.kind !== "end" && (
          <p>{t("reconnecting")}</p>
        )}
        {refusals.map((message) => (
          <p key={message}>{message}</p>
        ))}
      </div>
      <main class="study">
        {children}
        {view.return_code && step.kind !== "end" && <ReturnCodeNote code={view.return_code} />}
      </main>
    </>
  );
}

export function Tools({ link, view }: Props) {
  const skip = () => link.post("skip", { step: view.key });
  return (
    <>
      {view.shared_computer && view.participant && (
        <span class="tag participant-id" title={t("participant_id")}>
          {view.participant}
        </span>
      )}
      {view.preview && <span class="tag preview">{t("preview")}</span>}
      {view.preview && view.participant && view.step.kind !== "end" && (
        <button type="button" class="small" onClick={skip}>
          {t("skip")}
        </button>
      )}
      {view.can_withdraw && <WithdrawButton />}
    </>
  );
}

export function ContinueButton({
  link,
  view,
  children = t("continue"),
}: Props & { children?: string }) {
  return (
    <button
      type="button"
      class="primary large"
      onClick={() => link.post("next", { step: view.key })}
    >
      {children}
    </button>
  );
}
