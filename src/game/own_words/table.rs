//! Every phrase that deckpress itself prints in a kit. The translations are model-written.

/// The languages of each row of the table, in order.
pub const LANGUAGES: [&str; 4] = ["en", "de", "fr", "es"];

/// Declares `OwnWord` from a row for each: its variant, its key in `[words]`, and its wordings.
macro_rules! own_words {
    ($($word:ident $key:literal [$($wording:literal),* $(,)?])*) => {
        /// One phrase. Its wording may have gaps, such as `{count}`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum OwnWord { $($word,)* }

        impl OwnWord {
            pub const ALL: &[OwnWord] = &[$(OwnWord::$word,)*];

            pub fn key(self) -> &'static str {
                match self { $(OwnWord::$word => $key,)* }
            }

            pub fn wordings(self) -> [&'static str; LANGUAGES.len()] {
                match self { $(OwnWord::$word => [$($wording),*],)* }
            }
        }
    };
}

own_words! {
    Contents "contents" ["Contents", "Inhalt", "Sommaire", "Contenido"]
    Rules "rules" ["Rules", "Regeln", "Règles", "Reglas"]
    Credits "credits" ["Credits", "Nachweise", "Crédits", "Créditos"]
    Kit "kit" [
        "A print-and-play kit",
        "Ein Spiel zum Ausdrucken",
        "Un jeu à imprimer",
        "Un juego para imprimir",
    ]
    OnePlayer "one_player" ["1 player", "1 Person", "1 joueur", "1 jugador"]
    Players "players" [
        "{count} players",
        "{count} Personen",
        "{count} joueurs",
        "{count} jugadores",
    ]
    PlayerRange "player_range" [
        "{min} to {max} players",
        "{min} bis {max} Personen",
        "{min} à {max} joueurs",
        "{min} a {max} jugadores",
    ]
    Version "version" [
        "version {version}",
        "Version {version}",
        "version {version}",
        "versión {version}",
    ]
    Print "print" ["Print", "Drucken", "Imprimer", "Imprimir"]
    OneSheet "one_sheet" ["1 sheet", "1 Blatt", "1 feuille", "1 hoja"]
    Sheets "sheets" ["{count} sheets", "{count} Blatt", "{count} feuilles", "{count} hojas"]
    PaperNeeded "paper_needed" [
        "It takes **{sheets}** of {paper} paper, printed {sides}.",
        "Du brauchst **{sheets}** im Format {paper}, bedruckt {sides}.",
        "Il faut **{sheets}** au format {paper}, à imprimer {sides}.",
        "Necesitas **{sheets}** de tamaño {paper}, con impresión {sides}.",
    ]
    StockNeeded "stock_needed" [
        "Pages {pages}: {sheets} ({stock}).",
        "Seiten {pages}: {sheets} ({stock}).",
        "Pages {pages} : {sheets} ({stock}).",
        "Páginas {pages}: {sheets} ({stock}).",
    ]
    LongEdge "long_edge" [
        "on **both sides**, flipped on the **long edge**",
        "auf **beiden Seiten**, an der **langen Kante** gewendet",
        "en **recto verso**, retournées sur le **bord long**",
        "a **doble cara**, girando por el **borde largo**",
    ]
    ShortEdge "short_edge" [
        "on **both sides**, flipped on the **short edge**",
        "auf **beiden Seiten**, an der **kurzen Kante** gewendet",
        "en **recto verso**, retournées sur le **bord court**",
        "a **doble cara**, girando por el **borde corto**",
    ]
    OneSide "one_side" [
        "on **one side**",
        "auf **einer Seite**",
        "en **recto seul**",
        "a **una cara**",
    ]
    FrontsOnly "fronts_only" [
        "This file has the fronts only.",
        "Diese Datei enthält nur die Vorderseiten.",
        "Ce fichier ne contient que les rectos.",
        "Este archivo solo contiene los anversos.",
    ]
    OtherFile "other_file" [
        "The one-sided file takes **{sheets}** more.",
        "Die einseitige Datei braucht **{sheets}** mehr.",
        "Le fichier recto seul demande **{sheets}** de plus.",
        "El archivo a una cara necesita **{sheets}** más.",
    ]
    TrueSize "true_size" [
        "Print at **100%** or “actual size”, never “fit to page”. The ruler on each sheet of pieces must measure 50 mm.",
        "Drucke mit **100 %** oder „tatsächlicher Größe“, nie mit „an Seite anpassen“. Das Lineal auf jedem Bogen muss 50 mm messen.",
        "Imprimez à **100\u{a0}%** ou en «\u{a0}taille réelle\u{a0}», jamais en «\u{a0}ajuster à la page\u{a0}». La règle de chaque planche doit mesurer 50 mm.",
        "Imprime al **100 %** o a «tamaño real», nunca con «ajustar a la página». La regla de cada hoja de piezas debe medir 50 mm.",
    ]
    Lines "lines" [
        "Solid lines and the marks in the margins are for cutting. Dashed lines are for folding, unless they are labelled.",
        "An durchgezogenen Linien und den Marken am Rand wird geschnitten, an gestrichelten ohne Beschriftung gefalzt.",
        "Coupez sur les traits pleins et entre les repères des marges. Pliez sur les pointillés sans légende.",
        "Corta por las líneas continuas y entre las marcas del margen. Dobla por las discontinuas sin rótulo.",
    ]
    ToolsNeeded "tools_needed" [
        "You need: {tools}.",
        "Du brauchst: {tools}.",
        "Il vous faut\u{a0}: {tools}.",
        "Necesitas: {tools}.",
    ]
    Make "make" ["Cut and glue", "Schneiden und kleben", "Découper et coller", "Cortar y pegar"]
    Pages "pages" ["Pages", "Seiten", "Pages", "Páginas"]
    Part "part" ["Part", "Teil", "Élément", "Componente"]
    Pieces "pieces" ["Pieces", "Stück", "Pièces", "Piezas"]
    Stock "stock" ["Stock", "Material", "Support", "Material"]
    WhatToDo "what_to_do" ["What to do", "So geht es", "Que faire", "Qué hacer"]
    InOtherFile "in_other_file" [
        "one-sided {pages}",
        "einseitig {pages}",
        "recto seul {pages}",
        "a una cara {pages}",
    ]
    Shared "shared" ["{sheets}, shared", "{sheets}, geteilt", "{sheets}, en commun", "{sheets}, en común"]
    Lid "lid" ["{part} (lid)", "{part} (Deckel)", "{part} (couvercle)", "{part} (tapa)"]
    Tray "tray" ["{part} (tray)", "{part} (Unterteil)", "{part} (fond)", "{part} (base)"]
    PlainPaper "plain_paper" ["plain paper", "Normalpapier", "papier ordinaire", "papel normal"]
    ThickPaper "thick_paper" [
        "paper of 120–160 g/m²",
        "Papier, 120–160 g/m²",
        "papier de 120–160 g/m²",
        "papel de 120–160 g/m²",
    ]
    Card "card" [
        "card of 200–300 g/m²",
        "Karton, 200–300 g/m²",
        "carton de 200–300 g/m²",
        "cartulina de 200–300 g/m²",
    ]
    LabelPaper "label_paper" [
        "label paper",
        "Etikettenpapier",
        "papier autocollant",
        "papel adhesivo",
    ]
    Trimmer "trimmer" [
        "a trimmer, or a knife and a ruler",
        "ein Schneidegerät oder Messer und Lineal",
        "un massicot, ou un cutter et une règle",
        "una guillotina, o cúter y regla",
    ]
    Scissors "scissors" ["scissors", "eine Schere", "des ciseaux", "tijeras"]
    Knife "knife" ["a craft knife", "ein Bastelmesser", "un cutter", "un cúter"]
    GlueStick "glue_stick" ["glue", "Klebstoff", "de la colle", "pegamento"]
    Stapler "stapler" ["a stapler", "einen Hefter", "une agrafeuse", "una grapadora"]
    CornerPunch "corner_punch" [
        "a corner punch",
        "einen Eckenstanzer",
        "une perforatrice d’angles",
        "una troqueladora de esquinas",
    ]
    BlankDice "blank_dice" ["blank dice", "Blankowürfel", "des dés vierges", "dados en blanco"]
    ReadRules "read_rules" ["Read them.", "Lesen.", "À lire.", "Léelas."]
    MakeBooklet "make_booklet" [
        "Stack the sheets in order, fold them in half with the first page outside, and staple the fold.",
        "Blätter der Reihe nach stapeln, mit der ersten Seite nach außen falten und im Falz heften.",
        "Empilez les feuilles dans l’ordre, pliez-les en deux, première page à l’extérieur, et agrafez au pli.",
        "Apila las hojas en orden, dóblalas por la mitad con la primera página hacia fuera y grapa el pliegue.",
    ]
    MakeCards "make_cards" [
        "Cut between the marks, from the front.",
        "Von vorn zwischen den Marken schneiden.",
        "Coupez entre les repères, côté recto.",
        "Corta entre las marcas, por el anverso.",
    ]
    MakeOnLines "make_on_lines" [
        "Cut along the lines, from the front.",
        "Von vorn an den Linien schneiden.",
        "Coupez sur les traits, côté recto.",
        "Corta por las líneas, por el anverso.",
    ]
    MakeTokens "make_tokens" [
        "Cut on the outlines.",
        "An den Umrissen ausschneiden.",
        "Découpez sur les contours.",
        "Recorta por los contornos.",
    ]
    MakeStickers "make_stickers" [
        "Cut them out, and stick them on a blank die.",
        "Ausschneiden und auf einen Blankowürfel kleben.",
        "Découpez-les et collez-les sur un dé vierge.",
        "Recórtalas y pégalas en un dado en blanco.",
    ]
    MakeFolded "make_folded" [
        "Fold each sheet on its dashes, glue it shut, and cut from the front.",
        "Jedes Blatt an der Strichlinie falten, zukleben und von vorn schneiden.",
        "Pliez chaque feuille sur les pointillés, collez-la, puis coupez côté recto.",
        "Dobla cada hoja por la línea discontinua, pégala y corta por el anverso.",
    ]
    MakeShaped "make_shaped" [
        "Cut on the solid lines of each piece.",
        "Jedes Teil an seinen durchgezogenen Linien ausschneiden.",
        "Découpez chaque pièce sur ses traits pleins.",
        "Recorta cada pieza por sus líneas continuas.",
    ]
    MakeFolds "make_folds" [
        "Fold on the dashes.",
        "An den Strichlinien falzen.",
        "Pliez sur les pointillés.",
        "Dobla por las líneas discontinuas.",
    ]
    MakeCorners "make_corners" [
        "Round the corners.",
        "Ecken abrunden.",
        "Arrondissez les coins.",
        "Redondea las esquinas.",
    ]
    MakeBoard "make_board" [
        "Trim at the marks.",
        "An den Marken beschneiden.",
        "Coupez aux repères.",
        "Recorta por las marcas.",
    ]
    MakeTiles "make_tiles" [
        "Trim each tile’s top and left at the marks, and glue it onto the strip that names it. Trim the rest.",
        "Jedes Teil oben und links an den Marken beschneiden und auf den Streifen mit seinem Namen kleben. Dann den Rest beschneiden.",
        "Coupez le haut et la gauche de chaque partie aux repères, et collez-la sur la bande à son nom. Coupez le reste.",
        "Recorta cada parte por arriba y por la izquierda, y pégala sobre la tira que lleva su nombre. Recorta el resto.",
    ]
    MakeStandee "make_standee" [
        "Cut on the solid line. Fold at the head, glue the halves together, and splay the feet.",
        "Am Umriss ausschneiden. Am Kopf falten, die Hälften zusammenkleben und die Füße abspreizen.",
        "Découpez sur le trait plein. Pliez à la tête, collez les deux moitiés et écartez les pieds.",
        "Recorta por la línea continua. Dobla por la cabeza, pega las mitades y abre los pies.",
    ]
    MakeDie "make_die" [
        "Cut on the solid line, fold on the dashes, and glue each tab behind the face that it meets.",
        "Am Umriss ausschneiden, Strichlinien falzen und jede Lasche hinter die Nachbarfläche kleben.",
        "Découpez sur le trait plein, pliez sur les pointillés et collez chaque languette derrière la face voisine.",
        "Recorta por la línea continua, dobla por las discontinuas y pega cada pestaña detrás de la cara vecina.",
    ]
    MakeBoxHalf "make_box_half" [
        "Cut on the solid line, fold on the dashes, and glue the four tabs inside.",
        "Am Umriss ausschneiden, Strichlinien falzen und die vier Laschen innen ankleben.",
        "Découpez sur le trait plein, pliez sur les pointillés et collez les quatre languettes à l’intérieur.",
        "Recorta por la línea continua, dobla por las discontinuas y pega las cuatro pestañas por dentro.",
    ]
    MakeTuckBox "make_tuck_box" [
        "Cut on the solid line, fold on the dashes, and glue the two tabs inside.",
        "Am Umriss ausschneiden, Strichlinien falzen und die zwei Laschen innen ankleben.",
        "Découpez sur le trait plein, pliez sur les pointillés et collez les deux languettes à l’intérieur.",
        "Recorta por la línea continua, dobla por las discontinuas y pega las dos pestañas por dentro.",
    ]
    PageOf "page_of" [
        "page {page} of {count}",
        "Seite {page} von {count}",
        "page {page} sur {count}",
        "página {page} de {count}",
    ]
    PrintAt100 "print_at_100" [
        "print at 100%",
        "mit 100 % drucken",
        "imprimer à 100\u{a0}%",
        "imprimir al 100 %",
    ]
    Backs "backs" ["{part} (backs)", "{part} (Rückseiten)", "{part} (versos)", "{part} (reversos)"]
    FoldFirst "fold_first" [
        "{part} (fold on the dashes, glue, then cut)",
        "{part} (falten, kleben, dann schneiden)",
        "{part} (plier, coller, puis couper)",
        "{part} (doblar, pegar y cortar)",
    ]
    GroupsFirst "groups_first" [
        "{part} (cut the groups apart first)",
        "{part} (zuerst die Gruppen trennen)",
        "{part} (séparer d’abord les groupes)",
        "{part} (separar primero los grupos)",
    ]
    EmptySide "empty_side" [
        "nothing on this side",
        "diese Seite bleibt leer",
        "cette face reste vide",
        "esta cara queda en blanco",
    ]
    Tile "tile" [
        "{part}, tile {tile}",
        "{part}, Teil {tile}",
        "{part}, partie {tile}",
        "{part}, parte {tile}",
    ]
    Glue "glue" ["glue", "kleben", "coller", "pegar"]
    GlueTile "glue_tile" [
        "glue {tile} here, its cut edge on the dashes",
        "{tile} hier ankleben, Schnittkante auf die Strichlinie",
        "coller {tile} ici, bord coupé sur les pointillés",
        "pegar {tile} aquí, con el borde sobre la línea",
    ]
}
