// Short sounds, synthesised. A browser plays none until its page has been tapped once.
const TUNES = {
  wanted: [[660, 0, 0.12], [880, 0.12, 0.25]],
  bright: [[392, 0, 0.15], [523, 0.15, 0.15], [659, 0.3, 0.15], [784, 0.45, 0.6]],
  grim: [[147, 0, 0.5], [139, 0.45, 0.5], [98, 0.9, 1]],
  card: [[220, 0, 0.2], [311, 0.15, 0.5]],
  dice: [[1900, 0, 0.02], [1500, 0.07, 0.02], [2100, 0.12, 0.02], [1300, 0.2, 0.03]],
};

let audio = null;

export function allowSound() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume();
}

export function play(tune) {
  if (audio?.state !== "running") return;
  for (const [frequency, delay, length] of TUNES[tune]) {
    const [note, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    note.type = "triangle";
    note.frequency.value = frequency;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length * 1.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length * 1.5);
  }
}
