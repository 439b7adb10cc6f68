// Paints the scenes that wire.py writes. Shapes are rows of a kind and the fields of
// scene/draw.py, and they are snapped to pixels just as the window snaps them.

const { round, max, min, floor } = Math;
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 };
const GLOW_STOPS = 16;
const MEASURED_SIZE = 100;
const MOST_REMEMBERED = 2000;

const font = (pixels, bold) => `${bold ? 700 : 400} ${pixels}px "DejaVu Sans"`;

function penFor(canvas) {
  // An opaque context would give letters coloured fringes.
  const pen = canvas.getContext("2d");
  pen.textRendering = "geometricPrecision"; // so that a text's width is the same at any scale
  return pen;
}

function newPen(width, height) {
  return penFor(Object.assign(document.createElement("canvas"), { width, height }));
}

const ruler = newPen(1, 1);

export function measure(text, size, bold) {
  ruler.font = font(MEASURED_SIZE, bold);
  return (ruler.measureText(text).width * size) / MEASURED_SIZE;
}

// Rounds edges rather than lengths, so that shapes that touch leave no seam.
function span(start, length, scale) {
  if (length <= 1) start = 0; // hairlines must all be equally thick
  return max(round((start + length) * scale) - round(start * scale), 1);
}

function snapped(x, y, width, height, scale) {
  return [round(x * scale), round(y * scale), span(x, width, scale), span(y, height, scale)];
}

function traceBox(pen, x, y, width, height, radius) {
  if (radius > 0) pen.roundRect(x, y, width, height, radius);
  else pen.rect(x, y, width, height);
}

function fill(pen, color) {
  if (!color) return;
  pen.fillStyle = color;
  pen.fill("evenodd");
}

const memory = new Map();

function remembered(key, make) {
  if (!memory.has(key)) {
    if (memory.size >= MOST_REMEMBERED) memory.clear();
    memory.set(key, make());
  }
  return memory.get(key);
}

// Returns the pieces in which a line is written, each with its offset in pixels.
function layOut(pen, text, align, gap) {
  const widthOf = (part) => pen.measureText(part).width;
  const pieces = gap ? [...text] : [text];
  const left = -round((widthOf(text) + gap * (pieces.length - 1)) * ALIGNMENTS[align]);
  let written = "";
  return pieces.map((piece, number) => {
    written += piece; // measured from the start, so that kerning is kept
    return [piece, left + round(widthOf(written) - widthOf(piece) + gap * number)];
  });
}

function unitGlow(pen, color) {
  const alpha = parseInt(color.slice(7) || "FF", 16) / 255;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const blend = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (let stop = 0; stop <= GLOW_STOPS; stop++) {
    const out = stop / GLOW_STOPS;
    blend.addColorStop(out, `rgb(${red} ${green} ${blue} / ${alpha * (1 - out) ** 2})`);
  }
  return blend;
}

const BRUSHES = {
  Stamp(pen, scale, [, sprite, x, y, alpha]) {
    pen.globalAlpha = min(max(alpha, 0), 1);
    pen.drawImage(pictureOf(sprite, scale), round(x * scale), round(y * scale));
    pen.globalAlpha = 1;
  },

  Box(pen, scale, [, x, y, width, height, color, radius, edge, edgeWidth]) {
    [x, y, width, height] = snapped(x, y, width, height, scale);
    radius = min(round(radius * scale), width >> 1, height >> 1);
    const inset = edge ? min(max(round(edgeWidth * scale), 1), width / 2, height / 2) : 0;
    pen.beginPath();
    traceBox(pen, x + inset, y + inset, width - 2 * inset, height - 2 * inset, radius - inset);
    fill(pen, color);
    if (!edge) return;
    traceBox(pen, x, y, width, height, radius);
    fill(pen, edge);
  },

  Polygon(pen, scale, [, points, color]) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x * scale, y * scale);
    fill(pen, color);
  },

  Text(pen, scale, [, x, y, text, size, color, bold, align, spacing]) {
    if (!color) return;
    const face = (pen.font = font(size * scale, bold));
    const pieces = remembered(`${face} ${align} ${spacing * scale} ${text}`, () =>
      layOut(pen, text, align, spacing * scale),
    );
    pen.fillStyle = color;
    for (const [piece, offset] of pieces) {
      pen.fillText(piece, round(x * scale) + offset, round(y * scale));
    }
  },

  Gradient(pen, scale, [, x, y, width, height, top, bottom]) {
    [x, y, width, height] = snapped(x, y, width, height, scale);
    const blend = pen.createLinearGradient(0, y, 0, y + height);
    blend.addColorStop(0, top);
    blend.addColorStop(1, bottom);
    pen.fillStyle = blend;
    pen.fillRect(x, y, width, height);
  },

  Glow(pen, scale, [, x, y, radiusX, radiusY, color]) {
    pen.save();
    pen.transform(radiusX * scale, 0, 0, radiusY * scale, round(x * scale), round(y * scale));
    pen.fillStyle = remembered(color, () => unitGlow(pen, color));
    pen.fillRect(-1, -1, 2, 2);
    pen.restore();
  },
};

function paintShapes(pen, scale, shapes) {
  for (const shape of shapes) BRUSHES[shape[0]](pen, scale, shape);
}

function pictureOf(sprite, scale) {
  if (sprite.scale !== scale) {
    const pen = newPen(span(0, sprite.width, scale), span(0, sprite.height, scale));
    paintShapes(pen, scale, sprite.shapes);
    discardPicture(sprite);
    Object.assign(sprite, { scale, picture: pen.canvas });
  }
  return sprite.picture;
}

function discardPicture(sprite) {
  if (sprite.picture) sprite.picture.width = 0; // or Safari counts it until it is collected
  sprite.picture = sprite.scale = null;
}

export class Painter {
  #canvas;
  #pen;
  #sprites = new Map();
  #scene = null;
  #view = { x: 0, y: 0, scale: 1 };
  #isStale = false;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = penFor(canvas);
    // A phone may take back the memory of a hidden page's canvases.
    canvas.addEventListener("contextrestored", () => {
      this.#sprites.forEach(discardPicture);
      this.#pen = penFor(canvas);
      this.#isStale = true;
    });
  }

  // Gives the canvas one pixel for each of the screen's, and tells whether that changed it.
  fit({ left, top, width, height }) {
    const canvas = this.#canvas;
    const [, , across, down] = snapped(left, top, width, height, devicePixelRatio);
    if (across === canvas.width && down === canvas.height) return false;
    Object.assign(canvas, { width: across, height: down });
    this.#pen = penFor(canvas);
    this.#isStale = true;
    return true;
  }

  // Finds a place in the viewport in the design of the scene that was painted last.
  toDesign(clientX, clientY) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const { x, y, scale } = this.#view;
    return [
      ((clientX - left) * devicePixelRatio - x) / scale,
      ((clientY - top) * devicePixelRatio - y) / scale,
    ];
  }

  // An empty message means that the scene is unchanged.
  show(message) {
    if (message) this.#take(JSON.parse(message));
    if (message || this.#isStale) this.#paint(this.#scene);
    this.#isStale = false;
  }

  #take({ sprites, freed, backdrop, shapes, bars, pixelArt }) {
    for (const [number, width, height, rows] of sprites) {
      this.#sprites.set(number, { width, height, shapes: this.#linked(rows) });
    }
    backdrop = this.#sprites.get(backdrop);
    this.#scene = { backdrop, shapes: this.#linked(shapes), bars, pixelArt };
    for (const number of freed) {
      discardPicture(this.#sprites.get(number));
      this.#sprites.delete(number);
    }
  }

  // A stamp holds its sprite itself, so that it outlasts the freeing of that sprite's number.
  #linked(rows) {
    for (const row of rows) if (row[0] === "Stamp") row[1] = this.#sprites.get(row[1]);
    return rows;
  }

  #paint({ backdrop, shapes, bars, pixelArt }) {
    const pen = this.#pen;
    const { width, height } = this.#canvas;
    let scale = min(width / backdrop.width, height / backdrop.height);
    if (pixelArt && scale > 1) scale = floor(scale);
    const ground = pictureOf(backdrop, scale);
    const x = (width >> 1) - (ground.width >> 1);
    const y = (height >> 1) - (ground.height >> 1);
    this.#view = { x, y, scale };

    pen.fillStyle = bars;
    pen.fillRect(0, 0, width, height);
    pen.save();
    pen.translate(x, y);
    pen.beginPath();
    pen.rect(0, 0, ground.width, ground.height);
    pen.clip();
    pen.drawImage(ground, 0, 0);
    paintShapes(pen, scale, shapes);
    pen.restore();
  }
}
