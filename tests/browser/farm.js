// A small game for the workbench's tests.

export const LIST = `name,cost,kind,tags,tame,colour,art,text
Ewe,1,sheep,wool,Yes,red,,Baa.
Cow,20,cattle,milk,No,red,,"Moo, and moo again, all through the night."
Hen,3,bird,,Yes,red,,Cluck.
`;

export const FARM = {
  "game.toml": `[keywords]
Grazing = "Eats grass."

[decks.farm]
source = "farm.csv"
template = "card.svg"

[decks.farm.fields]
name = { type = "text" }
cost = { type = "integer", max = 30 }
kind = { values = ["sheep", "cattle", "bird"], optional = true }
tags = { type = "list", values = ["wool", "milk"], optional = true }
tame = { type = "boolean", optional = true }
colour = { optional = true }
art = { optional = true }
text = { type = "text", optional = true }
focus = { optional = true }
twice = { compute = "cost * 2" }
`,
  "farm.csv": LIST,
  "card.svg": `<svg viewBox="0 0 63.5 88.9">
  <rect x="5" y="25" width="53" height="35" fill="{{ colour | default(value='tan') }}"/>
  <image href="{{ art }}" x="12" y="30" width="40" height="28" preserveAspectRatio="xMidYMid slice"/>
  <text data-box="8 5 40 10" font-size="5">{{ name }}</text>
  <text data-box="5 63 53 20" font-size="4">{{ text | rich }}</text>
</svg>
`,
  "art/lime.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="lime"/></svg>`,
};
