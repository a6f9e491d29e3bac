[Setting: inform]
[> x eel / x tar / x net / x crock / x pot / x tub / think / x eel / x tar / x crock / x pot]

Rule for printing the banner text: do nothing.

Rule for printing a parser error: say "No."
Instead of examining: say "That is [printed name of the noun]."
The Quay is a room. The Loft is a room.

A jar is a kind of thing. A label is a kind of thing. A cargo is a kind of thing.
Listing relates various labels to various cargoes. The verb to list means the listing relation.
Filling relates various cargoes to various labels. The verb to fill means the filling relation.
Understand "[something related by listing]" as a label.
Understand "[something related by reversed filling]" as a label.

There are 20 cargoes in the Loft. The eel, the tar, the net, the crock, the pot and the tub are cargoes in the Loft.
The red ticket and the green ticket are labels in the Quay.
The red ticket lists the eel. The green ticket lists the tar. The crock fills the green ticket. The pot fills the red ticket.

Instead of thinking:
	now the red ticket does not list the eel;
	now the green ticket lists the eel;
	now the crock does not fill the green ticket.
