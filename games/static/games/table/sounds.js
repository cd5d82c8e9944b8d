// Sounds, synthesised so that there is nothing to download.
/** @import { Position } from "../rules.js" */
import { getPref, setPref } from "../../site/js/prefs.js";
import { afterPaint } from "../dom.js";

/** @typedef {"deal" | "mark" | "draw" | "redeal" | "take" | "undo" | "refuse" | "win"} Sound */

/** Two octaves of a pentatonic scale, in hertz. */
const SCALE = [392, 440, 523, 587, 659, 784, 880, 1047, 1175, 1319];

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} */
let noise = null;

const muted = () => getPref("sound") === "off";
export const toggleSound = () => setPref("sound", muted() ? "on" : "off");

/** Opening the audio device is slow, so it is done ahead of the first tap. */
function open() {
  if (audio || muted() || !("AudioContext" in window)) return;
  audio = new AudioContext();
  noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
    0,
  );
}

export function prepareSounds() {
  // Whoever has come from elsewhere can hear nothing before a gesture, and need not wait for it.
  if (document.referrer.startsWith(origin)) setTimeout(open);
  // Browsers let sound begin only from a finished gesture.
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => {
      open();
      if (audio && audio.state !== "running" && !muted()) audio.resume().catch(() => {});
    });
  }
}

/**
 * @param {AudioContext} context @param {AudioScheduledSourceNode} source @param {AudioNode} output
 * @param {number} delay @param {number} seconds @param {number} volume
 */
function sound(context, source, output, delay, seconds, volume) {
  const start = context.currentTime + delay;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.006);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** A plucked string. @param {number} frequency */
function pluck(frequency, delay = 0, seconds = 0.4, volume = 0.11) {
  if (!audio) return;
  const string = new OscillatorNode(audio, { type: "triangle", frequency });
  sound(audio, string, string, delay, seconds, volume);
}

/** Card on card. @param {number} frequency */
function swish(frequency, delay = 0, seconds = 0.09) {
  if (!audio) return;
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.9 });
  sound(audio, source, source.connect(filter), delay, seconds, 0.22);
}

/** @param {number} count */
function riffle(count) {
  for (let at = 0; at < count; at++) swish(1800 + at * 160, at * 0.045, 0.06);
}

/** @type {Record<Sound, (progress: number) => void>} */
const SOUNDS = {
  deal: () => riffle(10),
  mark: () => swish(3600, 0, 0.04),
  draw: () => swish(2200),
  redeal: () => riffle(6),
  undo: () => swish(1100, 0, 0.12),
  refuse: () => pluck(196, 0, 0.18, 0.08),
  take(progress) {
    const note = Math.floor(progress * (SCALE.length - 3));
    pluck(SCALE[note]);
    pluck(SCALE[note + 2], 0.06);
  },
  win() {
    for (const [at, note] of [2, 4, 5, 7, 9].entries()) pluck(SCALE[note], at * 0.1, 1.1);
  },
};

/** @param {Sound} name @param {number} [progress] From 0 to 1: pairs rise in pitch towards the apex. */
export function playSound(name, progress = 0) {
  if (muted() || audio?.state !== "running") return;
  afterPaint(() => SOUNDS[name](progress));
}

/** @param {string} move @param {Position} after */
export function playMoveSound(move, after) {
  /** @type {Record<string, Sound>} */
  const named = { d: "draw", r: "redeal", u: "undo", x: "redeal" };
  playSound(after.won ? "win" : (named[move] ?? "take"), after.cleared / after.size);
}
