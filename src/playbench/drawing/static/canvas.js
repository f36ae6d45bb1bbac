// Paints real-time scenes, gliding between ticks so that they are smooth at any tick rate.

const INK = "#22272e";
const PAPER = "#f7f1e1";
const USUAL = { die: "#ffffff", text: INK, line: INK };
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const JUMP = 0.25; // of the scene: a longer step is a reset, and is not smoothed

function blend(from, to, part, scene) {
  if (from?.kind !== to.kind) return to;
  if (Math.hypot(to.x - from.x, to.y - from.y) > JUMP * Math.max(scene.width, scene.height))
    return to;
  const mix = (key) => from[key] + (to[key] - from[key]) * part;
  return { ...to, x: mix("x"), y: mix("y") };
}

function inkOn(hex) {
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 0.299 * r + 0.587 * g + 0.114 * b > 150 ? INK : "#ffffff";
}

// `k` turns the scene's units into pixels. Scaling the pen instead would blur small type.
function paintShape(pen, shape, k, palette) {
  const [width, height] = [Math.abs(shape.width * k), Math.abs(shape.height * k)];
  const unit = Math.max(pen.canvas.width, pen.canvas.height) / 100;
  const write = (size, widest) => {
    pen.font = `600 ${Math.max(size, 11 * devicePixelRatio)}px "Segoe UI", Roboto, Helvetica, Arial, sans-serif`;
    pen.fillText(shape.text, 0, size * 0.35, widest);
  };
  pen.fillStyle = USUAL[shape.kind] ?? "#858c96";
  pen.fillStyle = palette.seats[shape.colour?.seat] ?? palette.named[shape.colour] ?? shape.colour;
  pen.beginPath();
  if (shape.kind === "line") {
    for (const [x, y] of shape.path) pen.lineTo(x * k, y * k);
    Object.assign(pen, {
      strokeStyle: pen.fillStyle,
      lineWidth: width || unit / 3,
      lineCap: "round",
    });
    return pen.stroke();
  }
  pen.translate(shape.x * k, shape.y * k);
  pen.rotate((shape.angle * Math.PI) / 180);
  if (shape.kind === "text") return write(height || unit * 4);
  if (shape.kind === "disc") pen.ellipse(0, 0, width / 2, height / 2, 0, 0, 2 * Math.PI);
  else pen.roundRect(-width / 2, -height / 2, width, height, shape.kind === "die" ? width / 6 : 0);
  pen.fill();
  pen.fillStyle = inkOn(pen.fillStyle);
  const pips = shape.kind === "die" && PIPS[shape.text - 1];
  if (!pips) return write(Math.min(height * 0.6, unit * 5), width * 0.92);
  for (const square of pips) {
    pen.beginPath();
    const [x, y] = [(square % 3) - 1, Math.floor(square / 3) - 1];
    pen.arc((x * width) / 4, (y * width) / 4, width / 11, 0, 2 * Math.PI);
    pen.fill();
  }
}

export class Painter {
  constructor(root) {
    Object.assign(this, {
      root,
      palette: { seats: [], named: {} },
      from: {},
      to: {},
      at: 0,
      gap: 33,
    });
  }

  // The scenes as they look now, part of the way to the latest tick.
  current(now) {
    const part = Math.max(0, Math.min(1, (now - this.at) / this.gap));
    const glide = ([name, scene]) => {
      const old = this.from[name]?.shapes;
      const steady = old?.length === scene.shapes.length;
      const shapes = scene.shapes.map((shape, n) =>
        blend(steady ? old[n] : null, shape, part, scene),
      );
      return [name, { ...scene, shapes }];
    };
    return Object.fromEntries(Object.entries(this.to).map(glide));
  }

  show(scenes) {
    const now = performance.now();
    clearTimeout(this.handBack);
    this.from = this.current(now);
    // A little longer than the usual gap, so that a late tick does not stop the ball.
    this.gap += (Math.min(250, (now - this.at) * 1.2) - this.gap) * 0.15;
    Object.assign(this, { to: scenes, at: now });
    this.waiting ||= requestAnimationFrame(() => this.paint());
  }

  // A frame draws the scenes too. It takes over unless the ticks go on.
  framed(palette) {
    this.palette = palette;
    clearTimeout(this.handBack);
    this.handBack = setTimeout(() => {
      this.to = {};
      for (const canvas of this.root.querySelectorAll("canvas")) canvas.hidden = true;
    }, 300);
  }

  paint() {
    const now = performance.now();
    const scenes = this.current(now);
    for (const figure of this.root.querySelectorAll("[data-scene]")) {
      const scene = scenes[figure.dataset.scene];
      if (!scene) continue;
      const canvas = figure.querySelector("canvas");
      const width = Math.round(
        canvas.previousSibling.getBoundingClientRect().width * devicePixelRatio,
      );
      const k = width / scene.width;
      if (canvas.width !== width) Object.assign(canvas, { width, height: scene.height * k });
      canvas.hidden = false;
      const pen = canvas.getContext("2d");
      Object.assign(pen, { fillStyle: PAPER, textAlign: "center" });
      pen.fillRect(0, 0, canvas.width, canvas.height);
      for (const shape of scene.shapes) {
        pen.save();
        paintShape(pen, shape, k, this.palette);
        pen.restore();
      }
    }
    this.waiting = now - this.at < this.gap ? requestAnimationFrame(() => this.paint()) : 0;
  }
}
