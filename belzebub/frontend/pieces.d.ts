/** SVG for each piece, by its FEN letter. assets.py writes this module as it joins the scripts. */
export const PIECES: Record<string, string>;
