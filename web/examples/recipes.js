import confetti, { preload } from "../canvas-confetti.js";

preload().catch(() => {}); // without Python, calls draw nothing and still resolve

const colors = ["#ef5b3f", "#ffc93c", "#2fa9a0", "#5aa9d6"];
const boxed = confetti.create(document.querySelector("canvas"), { resize: true });
const plane = confetti.shapeFromPath({ path: "M0 4L12 0 8 11 5 7z" });
const scissors = confetti.shapeFromText({ text: "✂️", scalar: 3 });
let timer;

function repeat(times, milliseconds, shoot) {
  let left = times;
  clearInterval(timer);
  shoot();
  timer = setInterval(() => (--left ? shoot() : clearInterval(timer)), milliseconds);
}

const recipes = {
  basic: () => confetti({ particleCount: 120, spread: 70, origin: { y: 0.7 }, colors }),
  fireworks: () =>
    repeat(10, 280, () => {
      const origin = { x: 0.15 + 0.7 * Math.random(), y: 0.1 + 0.4 * Math.random() };
      confetti({ particleCount: 90, spread: 360, startVelocity: 22, ticks: 70, origin, colors });
    }),
  sides: () =>
    repeat(120, 16, () => {
      confetti({ particleCount: 4, angle: 55, spread: 50, origin: { x: 0, y: 0.7 }, colors });
      confetti({ particleCount: 4, angle: 125, spread: 50, origin: { x: 1, y: 0.7 }, colors });
    }),
  stars: () =>
    confetti({
      shapes: ["star"],
      spread: 360,
      gravity: 0,
      ticks: 80,
      colors: ["ffc93c", "eba91c"],
    }),
  shapes: () => confetti({ shapes: [plane, scissors], scalar: 3, spread: 120, colors }),
  flood: () => confetti({ particleCount: 20000, spread: 360, gravity: 0.4, colors }),
  boxed: () =>
    boxed({ particleCount: 100, spread: 90, startVelocity: 25, origin: { y: 1 }, colors }),
  reset() {
    clearInterval(timer);
    confetti.reset();
    boxed.reset();
  },
};

for (const [id, recipe] of Object.entries(recipes)) {
  document.getElementById(id).addEventListener("click", recipe);
}
