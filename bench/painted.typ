// The card of painted.svg, in Typst. run.py compiles it as sheets, and with `mode=cards` as PNGs.

#let as-sheets = sys.inputs.at("mode", default: "sheet") == "sheet"
#let size = (width: 63.5mm, height: 88.9mm)

#set text(font: "DejaVu Sans", size: 7pt)
#set page(..if as-sheets { (paper: "a4", margin: 9mm) } else { size + (margin: 0mm) })

#let card(row) = box(..size, {
  place(image(row.art, ..size))
  place(dx: 6mm, dy: 5mm, text(14pt, white, weight: "bold", row.name))
  let panel = white.transparentize(20%)
  place(dx: 4mm, dy: 58mm, block(
    width: 55.5mm, height: 26mm, inset: 2mm, radius: 2mm, fill: panel, row.text,
  ))
})

#grid(columns: if as-sheets { 3 } else { 1 }, ..csv("cards.csv", row-type: dictionary).map(card))
