import { signal } from "@preact/signals";

const NOTES_HZ = [660, 880, 1100];
const NOTE_S = 0.16;

let audio: AudioContext | null = null;

/** False until the person has clicked or typed on this page, as after a reload. */
export const canChime = signal(false);

/** Safari plays sound only through a context that was made, or resumed, during a click or a key. */
export function allowSoundOnInput(): void {
  const allow = () => {
    audio ??= new AudioContext();
    audio.onstatechange = () => {
      canChime.value = audio?.state === "running";
    };
    if (audio.state === "running") canChime.value = true;
    else audio.resume().catch(() => {});
  };
  for (const input of ["click", "keydown"]) addEventListener(input, allow, true);
}

export function chime(): void {
  if (!audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_S);
  }
}

const BLINK_MS = 1000;

/** Calls back someone who has looked away: a chime, and a tab title that blinks until they return. */
export function summon(words: string): () => void {
  chime();
  const { title } = document;
  const stop = () => {
    clearInterval(timer);
    document.title = title;
  };
  const blink = () => {
    if (document.hasFocus() && !document.hidden) stop();
    else document.title = document.title === title ? `▶ ${words}` : title;
  };
  const timer = setInterval(blink, BLINK_MS);
  blink();
  return stop;
}
