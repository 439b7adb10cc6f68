// Painting of the scenes that messages.py writes. Each shape is a row that holds its kind and then
// its fields from scene/draw.py. Shapes are snapped to pixels exactly as in the window.

const { round, max, min } = Math;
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

// Returns the pieces in which a line is written, each with its offset in pixels.
function layOut(ctx, text, align, gap) {
  const widthOf = (part) => ctx.measureText(part).width;
  const pieces = gap ? [...text] : [text];
  const left = -round((widthOf(text) + gap * (pieces.length - 1)) * ALIGNMENTS[align]);
  let written = "";
  return pieces.map((piece, number) => {
    written += piece; // measured from the start, so that kerning is kept
    return [piece, left + round(widthOf(written) - widthOf(piece) + gap * number)];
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
    const face = (ctx.font = font(size * scale, fontName));
    const pieces = cached(`${face} ${align} ${spacing * scale} ${text}`, () =>
      layOut(ctx, text, align, spacing * scale),
    );
    ctx.fillStyle = color;
    for (const [piece, offset] of pieces) {
      ctx.fillText(piece, round(x * scale) + offset, round(y * scale));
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

/** Paints scenes on the canvas, and keeps the sprites that they refer to. */
export class CanvasPainter {
  #canvas;
  #ctx;
  #sprites = new Map();
  #backdrop = null;
  #layers = [];
  #scale = 1;
  #isStale = false;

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

  // Gives the canvas one pixel for each of the screen's, and tells whether that changed it.
  fit({ left, top, width, height }) {
    const canvas = this.#canvas;
    const [, , pixelWidth, pixelHeight] = snapped(left, top, width, height, devicePixelRatio);
    if (pixelWidth === canvas.width && pixelHeight === canvas.height) return false;
    Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
    this.#ctx = contextOf(canvas);
    this.#isStale = true;
    return true;
  }

  // Converts a point in the viewport to the design units of the scene that was painted last.
  toDesign(clientX, clientY) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top].map((length) => (length * devicePixelRatio) / this.#scale);
  }

  // An empty message means that the scene is unchanged.
  show(message) {
    if (message) this.#loadScene(JSON.parse(message));
    if (message || this.#isStale) this.#paint();
    this.#isStale = false;
  }

  #loadScene({ sprites, freed, backdrop, layerCount, changed }) {
    for (const [number, width, height, rows] of sprites) {
      this.#sprites.set(number, { width, height, shapes: this.#resolveSprites(rows) });
    }
    this.#backdrop = this.#sprites.get(backdrop);
    this.#layers.length = layerCount;
    for (const [number, rows] of Object.entries(changed)) {
      this.#layers[number] = this.#resolveSprites(rows);
    }
    for (const number of freed) {
      discardPicture(this.#sprites.get(number));
      this.#sprites.delete(number);
    }
  }

  // Replaces each stamp's sprite id with the sprite itself, which then survives the id being freed.
  #resolveSprites(rows) {
    for (const row of rows) if (row[0] === "Stamp") row[1] = this.#sprites.get(row[1]);
    return rows;
  }

  #paint() {
    const ctx = this.#ctx;
    const scale = (this.#scale = this.#canvas.width / this.#backdrop.width);
    ctx.drawImage(pictureOf(this.#backdrop, scale), 0, 0, this.#canvas.width, this.#canvas.height);
    for (const layer of this.#layers) paintShapes(ctx, scale, layer);
  }
}
