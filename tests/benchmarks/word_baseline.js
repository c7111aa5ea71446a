/** The word's rules in plain JavaScript, to compare with: one fillRect a dot, colours batched. */

const SHADES = 64;

export function start(canvas, targets, { size, radius, colors }) {
  const context = canvas.getContext("2d");
  const order = targets.x.map((_, row) => row).sort((a, b) => targets.x[a] - targets.x[b]);
  const homeX = Float32Array.from(order, (row) => targets.x[row]);
  const homeY = Float32Array.from(order, (row) => targets.y[row]);
  const count = order.length;
  const [x, y] = [homeX.slice(), homeY.slice()];
  const [vx, vy] = [new Float32Array(count), new Float32Array(count)];

  // Sorted by x, each shade is one run of particles.
  const gradient = context.createLinearGradient(0, 0, SHADES, 0);
  for (const [n, color] of colors.entries()) gradient.addColorStop(n / (colors.length - 1), color);
  const swatch = new OffscreenCanvas(SHADES, 1).getContext("2d");
  swatch.fillStyle = gradient;
  swatch.fillRect(0, 0, SHADES, 1);
  const { data } = swatch.getImageData(0, 0, SHADES, 1);
  const runs = Array.from({ length: SHADES }, (_, shade) => ({
    color: `rgb(${data.subarray(4 * shade, 4 * shade + 3).join(" ")})`,
    end: Math.round((count * (shade + 1)) / SHADES),
  }));

  let [pointerX, pointerY] = [-1e6, -1e6];
  canvas.addEventListener("pointermove", (event) => {
    [pointerX, pointerY] = [event.clientX, event.clientY];
  });

  const counter = { frames: 0 };
  const frame = () => {
    for (let n = 0; n < count; n++) {
      let ax = 0.05 * (homeX[n] - x[n]);
      let ay = 0.05 * (homeY[n] - y[n]);
      const dx = x[n] - pointerX;
      const dy = y[n] - pointerY;
      const squared = dx * dx + dy * dy;
      if (squared < radius * radius && squared > 0) {
        const distance = Math.sqrt(squared);
        const push = (7 * (1 - distance / radius)) / distance;
        ax += dx * push;
        ay += dy * push;
      }
      vx[n] = (vx[n] + ax) * 0.84;
      vy[n] = (vy[n] + ay) * 0.84;
      x[n] += vx[n];
      y[n] += vy[n];
    }
    context.clearRect(0, 0, canvas.width, canvas.height);
    let n = 0;
    for (const { color, end } of runs) {
      context.fillStyle = color;
      for (; n < end; n++) context.fillRect(x[n] - size / 2, y[n] - size / 2, size, size);
    }
    counter.frames++;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  return counter;
}
