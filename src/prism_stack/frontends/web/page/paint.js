// Painting of the scenes that messages.py writes. Each shape is a row that holds its kind and then
// its fields from scene/draw.py. Shapes are snapped to pixels exactly as in the window.

const { round, max, min, floor, ceil } = Math;
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 };
const GLOW_STOPS = 16;
const MEASURED_SIZE = 100;
const MAX_CACHED = 2000;

const FONTS = { text: [400, "DejaVu Sans"], display: [600, "Oxanium"], heavy: [800, "Oxanium"] };

function font(pixels, name) {
  const [weight, family] = FONTS[name];
  return `${weight} ${pixels}px "${family}"`;
}

function contextOf(canvas) {
  // An opaque context would give letters coloured fringes.
  const ctx = canvas.getContext("2d");
  ctx.textRendering = "geometricPrecision"; // so that a text's width is the same at any scale
  return ctx;
}

function createContext(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

const measuringContext = createContext(1, 1);

export function measure(text, size, fontName) {
  measuringContext.font = font(MEASURED_SIZE, fontName);
  return (measuringContext.measureText(text).width * size) / MEASURED_SIZE;
}

// Rounds edges rather than lengths, so that shapes that touch leave no seam.
function pixelLength(start, length, scale) {
  if (length <= 1) start = 0; // hairlines must all be equally thick
  return max(round((start + length) * scale) - round(start * scale), 1);
}

function snapped(x, y, width, height, scale) {
  const size = [pixelLength(x, width, scale), pixelLength(y, height, scale)];
  return [round(x * scale), round(y * scale), ...size];
}

function traceBox(ctx, x, y, width, height, radius, cut) {
  if (cut > 0) {
    const [right, bottom] = [x + width, y + height];
    ctx.moveTo(x + cut, y);
    ctx.lineTo(right, y);
    ctx.lineTo(right, bottom - cut);
    ctx.lineTo(right - cut, bottom);
    ctx.lineTo(x, bottom);
    ctx.lineTo(x, y + cut);
    ctx.closePath();
  } else if (radius > 0) ctx.roundRect(x, y, width, height, radius);
  else ctx.rect(x, y, width, height);
}

function fill(ctx, color) {
  if (!color) return;
  ctx.fillStyle = color;
  ctx.fill("evenodd");
}

function shadeAcross(ctx, x, width, left, right) {
  const gradient = ctx.createLinearGradient(x, 0, x + width, 0);
  gradient.addColorStop(0, left);
  gradient.addColorStop(1, right);
  return gradient;
}

const cache = new Map();

function cached(key, make) {
  if (!cache.has(key)) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(key, make());
  }
  return cache.get(key);
}

// Returns a line's left end and width, and the pieces in which it is written with their offsets.
function lineOf(text, size, fontName, align, gap) {
  const face = font(size, fontName);
  return cached(`${face} ${align} ${gap} ${text}`, () => {
    // Some browsers widen small letters to whole pixels. Such a line is squeezed back into its room.
    const room = gap ? Infinity : measure(text, size, fontName) + 1;
    measuringContext.font = face;
    const widthOf = (part) => measuringContext.measureText(part).width;
    const parts = gap ? [...text] : [text];
    const width = min(widthOf(text) + gap * (parts.length - 1), room);
    const left = -round(width * ALIGNMENTS[align]);
    if (!gap) return { left, width, pieces: [[text, left]] };
    let written = "";
    const pieces = parts.map((piece, number) => {
      written += piece; // measured from the start, so that kerning is kept
      return [piece, left + round(widthOf(written) - widthOf(piece) + gap * number)];
    });
    return { left, width, pieces };
  });
}

// Returns the gradient for a glow of radius 1.
function unitGlow(ctx, color) {
  const alpha = parseInt(color.slice(7) || "FF", 16) / 255;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const gradient = ctx.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (let stop = 0; stop <= GLOW_STOPS; stop++) {
    const distance = stop / GLOW_STOPS;
    gradient.addColorStop(distance, `rgb(${red} ${green} ${blue} / ${alpha * (1 - distance) ** 2})`);
  }
  return gradient;
}

const SHAPE_PAINTERS = {
  Stamp(ctx, scale, [, sprite, x, y, alpha]) {
    ctx.globalAlpha = min(max(alpha, 0), 1);
    ctx.drawImage(pictureOf(sprite, scale), round(x * scale), round(y * scale));
    ctx.globalAlpha = 1;
  },

  Box(ctx, scale, [, x, y, width, height, color, radius, edge, edgeWidth, cut, fillRight]) {
    [x, y, width, height] = snapped(x, y, width, height, scale);
    radius = min(round(radius * scale), width >> 1, height >> 1);
    const inset = edge ? min(max(round(edgeWidth * scale), 1), width / 2, height / 2) : 0;
    ctx.beginPath();
    cut = round(cut * scale);
    const [innerWidth, innerHeight] = [width - 2 * inset, height - 2 * inset];
    traceBox(ctx, x + inset, y + inset, innerWidth, innerHeight, radius - inset, cut - 0.6 * inset);
    fill(ctx, fillRight ? shadeAcross(ctx, x, width, color, fillRight) : color);
    if (!edge) return;
    traceBox(ctx, x, y, width, height, radius, cut);
    fill(ctx, edge);
  },

  Polygon(ctx, scale, [, points, color]) {
    ctx.beginPath();
    for (const [x, y] of points) ctx.lineTo(x * scale, y * scale);
    fill(ctx, color);
  },

  Text(ctx, scale, [, x, y, text, size, color, fontName, align, spacing]) {
    if (!color) return;
    const { pieces, width } = lineOf(text, size * scale, fontName, align, spacing * scale);
    ctx.font = font(size * scale, fontName);
    ctx.fillStyle = color;
    for (const [piece, offset] of pieces) {
      ctx.fillText(piece, round(x * scale) + offset, round(y * scale), Math.ceil(width));
    }
  },

  Gradient(ctx, scale, [, x, y, width, height, top, bottom]) {
    [x, y, width, height] = snapped(x, y, width, height, scale);
    const gradient = ctx.createLinearGradient(0, y, 0, y + height);
    gradient.addColorStop(0, top);
    gradient.addColorStop(1, bottom);
    ctx.fillStyle = gradient;
    ctx.fillRect(x, y, width, height);
  },

  Glow(ctx, scale, [, x, y, radiusX, radiusY, color]) {
    ctx.save();
    ctx.transform(radiusX * scale, 0, 0, radiusY * scale, round(x * scale), round(y * scale));
    ctx.fillStyle = cached(color, () => unitGlow(ctx, color));
    ctx.fillRect(-1, -1, 2, 2);
    ctx.restore();
  },
};

// Returns the left, top, right and bottom of all that a shape may paint, in design units.
function extentOf(shape, scale) {
  switch (shape[0]) {
    case "Stamp": {
      const [, { width, height }, x, y] = shape;
      return [x, y, x + width, y + height];
    }
    case "Polygon": {
      const [xs, ys] = [0, 1].map((axis) => shape[1].map((point) => point[axis]));
      return [min(...xs), min(...ys), max(...xs), max(...ys)];
    }
    case "Text": {
      const [, x, y, text, size, , fontName, align, spacing] = shape;
      const { left, width } = lineOf(text, size * scale, fontName, align, spacing * scale);
      const [start, end] = [x + left / scale, x + (left + width) / scale];
      return [start - size / 2, y - 1.3 * size, end + size / 2, y + size / 2];
    }
    case "Glow": {
      const [, x, y, radiusX, radiusY] = shape;
      return [x - radiusX, y - radiusY, x + radiusX, y + radiusY];
    }
    default: {
      const [, x, y, width, height] = shape;
      return [x, y, x + width, y + height];
    }
  }
}

// Returns a shape's extent in whole pixels, with room for rounding, and keeps it with the shape.
function boundsOf(shape, scale) {
  if (shape.scale !== scale) {
    const [left, top, right, bottom] = extentOf(shape, scale).map((edge) => edge * scale);
    shape.bounds = [floor(left) - 2, floor(top) - 2, ceil(right) + 2, ceil(bottom) + 2];
    shape.scale = scale;
  }
  return shape.bounds;
}

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const union = (a, b) => [min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])];

// Joins rectangles that overlap, so that no pixel is painted twice.
function merged(rectangles) {
  const apart = [];
  for (let rectangle of rectangles) {
    for (let at; (at = apart.findIndex((other) => overlap(other, rectangle))) >= 0; ) {
      rectangle = union(rectangle, apart.splice(at, 1)[0]);
    }
    apart.push(rectangle);
  }
  return apart;
}

function paintShapes(ctx, scale, shapes) {
  for (const shape of shapes) SHAPE_PAINTERS[shape[0]](ctx, scale, shape);
}

// Returns a sprite's own canvas, which is painted again only when the scale changes.
function pictureOf(sprite, scale) {
  if (sprite.scale !== scale) {
    const [, , width, height] = snapped(0, 0, sprite.width, sprite.height, scale);
    const ctx = createContext(width, height);
    paintShapes(ctx, scale, sprite.shapes);
    discardPicture(sprite);
    Object.assign(sprite, { scale, picture: ctx.canvas });
  }
  return sprite.picture;
}

function discardPicture(sprite) {
  if (sprite.picture) sprite.picture.width = 0; // or Safari counts it until it is collected
  sprite.picture = sprite.scale = null;
}

/** Repaints the parts of the canvas that change, and keeps the sprites that they refer to. */
export class CanvasPainter {
  #canvas;
  #ctx;
  #sprites = new Map();
  #backdrop = null;
  #layers = [];
  #scale = 1;
  #isStale = false; // whether all of the canvas must be painted

  constructor(canvas) {
    this.#canvas = canvas;
    this.#ctx = contextOf(canvas);
    // A phone may take back the memory of a hidden page's canvases.
    canvas.addEventListener("contextrestored", () => {
      this.#sprites.forEach(discardPicture);
      this.#ctx = contextOf(canvas);
      this.#isStale = true;
    });
  }

  // Gives the canvas one pixel for each of the screen's.
  fit({ left, top, width, height }) {
    const canvas = this.#canvas;
    const [, , pixelWidth, pixelHeight] = snapped(left, top, width, height, devicePixelRatio);
    if (pixelWidth === canvas.width && pixelHeight === canvas.height) return;
    Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
    this.#ctx = contextOf(canvas);
    this.#isStale = true;
  }

  // Converts a point in the viewport to the design units of the scene that was painted last.
  toDesign(clientX, clientY) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top].map((length) => (length * devicePixelRatio) / this.#scale);
  }

  // An empty message means that the scene is unchanged.
  show(message) {
    const edits = message ? this.#loadScene(JSON.parse(message)) : [];
    const { width, height } = this.#canvas;
    const scale = (this.#scale = width / this.#backdrop.width);
    const boundsOfAll = (shapes) => shapes.map((shape) => boundsOf(shape, scale)).reduce(union);
    const parts = this.#isStale ? [[0, 0, width, height]] : merged(edits.map(boundsOfAll));
    for (const part of parts) this.#paint(part);
    this.#isStale = false;
  }

  // Returns lists of the shapes that went and came.
  #loadScene({ sprites, freed, backdrop, layerCount, changed }) {
    for (const [number, width, height, rows] of sprites) {
      this.#sprites.set(number, { width, height, shapes: this.#resolveSprites(rows) });
    }
    this.#isStale ||= this.#backdrop !== this.#sprites.get(backdrop);
    this.#backdrop = this.#sprites.get(backdrop);
    const edits = this.#layers.splice(layerCount);
    while (this.#layers.length < layerCount) this.#layers.push([]);
    for (const [number, [start, count, rows]] of Object.entries(changed)) {
      edits.push(this.#layers[number].splice(start, count, ...this.#resolveSprites(rows)), rows);
    }
    for (const number of freed) {
      discardPicture(this.#sprites.get(number));
      this.#sprites.delete(number);
    }
    return edits.filter((shapes) => shapes.length);
  }

  // Replaces each stamp's sprite id with the sprite itself, which then survives the id being freed.
  #resolveSprites(rows) {
    for (const row of rows) if (row[0] === "Stamp") row[1] = this.#sprites.get(row[1]);
    return rows;
  }

  #paint(part) {
    const [ctx, scale] = [this.#ctx, this.#scale];
    const [left, top, right, bottom] = part;
    ctx.save();
    ctx.beginPath();
    ctx.rect(left, top, right - left, bottom - top);
    ctx.clip();
    ctx.drawImage(pictureOf(this.#backdrop, scale), 0, 0, this.#canvas.width, this.#canvas.height);
    for (const layer of this.#layers) {
      paintShapes(ctx, scale, layer.filter((shape) => overlap(boundsOf(shape, scale), part)));
    }
    ctx.restore();
  }
}
