// Draws a QR code. It is loaded when a dialogue is first handed over.

import { encode, renderSVG } from "uqr";

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** Throws if the text is too long for a QR code. */
export function qrCode(text: string): HTMLImageElement {
  const options = { ecc: "L", border: QUIET_ZONE, pixelSize: 1 } as const;
  const svg = renderSVG(text, options).replace("<svg ", '<svg shape-rendering="crispEdges" ');
  const image = new Image();
  image.className = "qr";
  image.alt = "QR code of the link";
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  image.style.setProperty("--modules", String(encode(text, options).size));
  return image;
}
