// Seeded random use of every widget on a page, through the interfaces that a site has.

export function monkey(seed) {
  let state = seed >>> 0 || 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (low, high) => low + random() * (high - low);
  const pick = (items) => items[Math.floor(between(0, items.length))];
  const frame = () => new Promise((next) => requestAnimationFrame(next));
  const stages = [...document.querySelectorAll("offcut-stage")];
  const errors = [];
  for (const stage of stages) stage.addEventListener("error", (e) => errors.push(e.message));

  const declared = new Map();
  const describe = (stage) =>
    stage.run("import offcut.schema; offcut.schema.describe_scene(scene)");

  const sample = ({ kind, name, slider, choices }) => {
    if (kind === "integer") return Math.round(between(...slider));
    if (kind === "number") return between(...slider);
    if (kind === "choice") return pick(choices);
    if (kind === "flag") return random() < 0.5;
    if (kind === "place") return [random(), random()];
    if (kind === "colors") return [`hsl(${between(0, 360)} 70% 50%)`, "#ef5b3f"];
    if (kind === "shapes") return [pick(["star", "heart", "dot", "🎉", "M0 0 L4 1 L2 5 Z"])];
    if (name === "text")
      return pick(["Hi", "שלום", "two\nlines", `${Math.floor(between(0, 1e6))}`]);
    return undefined; // back to the default
  };

  const moves = {
    set(stage) {
      const param = pick(declared.get(stage).params);
      const value = random() < 0.3 ? undefined : sample(param);
      stage[param.name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())] = value;
    },
    async act(stage) {
      const { name } = pick(declared.get(stage).actions.filter((action) => action.plain));
      await stage[name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())]();
    },
    async drag(stage) {
      const surface = stage.shadowRoot.querySelector(".surface");
      const box = surface.getBoundingClientRect();
      const pointerId = Math.floor(between(2, 5));
      const send = (type) => {
        const clientX = box.left + between(-0.1, 1.1) * box.width;
        const clientY = box.top + between(0.3, 1.1) * box.height;
        const init = { clientX, clientY, pointerId, bubbles: true, composed: true };
        surface.dispatchEvent(new PointerEvent(type, { ...init, pointerType: "touch" }));
      };
      send("pointerdown");
      for (let step = between(0, 4); step > 1; step--) {
        await frame();
        send("pointermove");
      }
      send(pick(["pointerup", "pointerup", "pointercancel"]));
      send("pointerleave");
    },
    resize(stage) {
      stage.style.width = `${pick([0, between(40, 600), 600])}px`;
      stage.style.height = `${between(60, 340)}px`;
    },
    pause(stage) {
      if (random() < 0.2) stage.pause();
      else stage.resume();
    },
    move(stage) {
      stage.parentNode.append(stage);
    },
    script: (stage) => stage.run("float(np.ones(1000).sum()), repr(scene)"),
  };
  const weighted = [...Object.keys(moves), "set", "set", "act", "act", "drag", "drag", "drag"];

  /** Plays for a while. Returns the count of moves, and the errors that widgets fired. */
  return async (seconds) => {
    for (const stage of stages) declared.set(stage, declared.get(stage) ?? (await describe(stage)));
    const end = performance.now() + seconds * 1000;
    let count = 0;
    for (; performance.now() < end; count++) {
      await moves[pick(weighted)](pick(stages));
      await frame();
    }
    return { moves: count, errors: errors.splice(0) };
  };
}
