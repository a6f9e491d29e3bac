[Setting: 6m62]
"Forms"

The Quay is a room. Bob is a man in the Quay. The tide is a backdrop in the Quay.
A boat is a kind of thing. A boat can be initially moored. A boat is usually initially moored.
The skiff and the punt are boats in the Quay. The punt is not initially moored.

This is the tide is out when bells ring rule: say "Moored: [list of initially moored boats]."
The tide is out when bells ring rule is listed first in the every turn rules.

Hailing is an action applying to one thing.
Quizzing it about is an action applying to two things. Understand "quiz [someone] about [something]" as quizzing it about.
Instead of hailing Bob about the tide or quizzing Bob about the tide, say "Ebbing."

Understand "dinghy" as (the punt).

Instead of jumping, say "[berth in row 1 of the Table of Berths]."

Table of Berths
berth
(skiff)

Include Bells by Ann Other.

Section 1 - Peal (in place of Section 1 - Ringing unindexed in Bells by Ann Other)

Instead of listening, say "A peal."

[> z / quiz bob about tide / x dinghy / listen / jump / version]
//- story.materials/Extensions/Ann Other/Bells.i7x
Bells by Ann Other begins here.

Section 1 - Ringing unindexed

Instead of listening, say "Ringing."

Bells ends here.
