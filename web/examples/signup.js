import { confetti, preload } from "../offcut.js";

const form = document.querySelector("form");

// If Python cannot load, the form still works: confetti() resolves and says that it was dropped.
form.addEventListener("focusin", () => preload().catch(() => {}), { once: true });

form.addEventListener("submit", (event) => {
  event.preventDefault();
  confetti({
    from: event,
    count: 220,
    spread: 100,
    speed: 1500,
    preset: "paper",
    size: 14,
    lifetime: 4,
    shapes: ["rectangle", "rectangle", "ribbon", "star", "heart"],
    colors: ["var(--brand)", "#ffc93c", "#2fa9a0", "#5aa9d6"],
  });
  document.querySelector("#welcome").textContent = `Welcome, ${form.elements.name.value.trim()}!`;
  document.querySelector("dialog").showModal();
});
