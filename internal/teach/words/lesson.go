package words

import "example.com/ninefold/rating"

// A Lesson teaches a technique in a few sentences, with no position in mind.
type Lesson struct {
	Technique rating.Technique `json:"id"`
	Name      string           `json:"name"`
	Band      rating.Band      `json:"band"` // the easiest band that can need it
	Text      string           `json:"text"`
}

// LessonOn returns the lesson on a technique.
func LessonOn(t rating.Technique) Lesson {
	lowest, _ := t.Range()
	return Lesson{t, lessons[t].name, lowest.Band(), lessons[t].text}
}

// A topic is a technique, or a pattern that is a case of one. Its name is in
// the form that starts a sentence.
type topic struct{ name, text string }

var lessons = map[rating.Technique]topic{
	rating.HiddenSingle: {"Hidden single",
		"Every row, column and box needs each digit once. Pick a digit that one of them lacks, and cross out the cells that already see that digit. If one cell is left, the digit goes there."},
	rating.DirectPointing: {"Direct pointing",
		"When a digit's places in a box all lie on one line, it cannot go on that line in another box. That can leave the other box with just one place for it."},
	rating.DirectHiddenPair: {"Direct hidden pair",
		"When two digits fit only the same two cells of a row, column or box, those cells are taken. That can leave a third digit with just one place there."},
	rating.NakedSingle: {"Naked single",
		"Pick a cell, and cross out every digit in its row, its column and its box. If one digit is left, it goes there."},
	rating.DirectHiddenTriplet: {"Direct hidden triplet",
		"When three digits fit only the same three cells of a row, column or box, those cells are taken. That can leave a fourth digit with just one place there."},
	rating.Pointing: {"Pointing",
		"When a digit's places in a box all lie on one row or column, the box will put the digit on that line. So it can be removed from the rest of the line."},
	rating.Claiming: {"Claiming",
		"When a digit's places in a row or column all lie in one box, the line will put the digit in that box. So it can be removed from the rest of the box. This is also called box/line reduction."},
	rating.NakedPair: {"Naked pair",
		"When two cells of a row, column or box have only the same two candidates, they use up both digits. Those digits can be removed from its other cells."},
	rating.XWing: {"X-wing",
		"When a digit's places in two rows all lie in the same two columns, those rows supply the digit to both columns. It can be removed from the rest of the columns. Rows and columns can swap roles."},
	rating.HiddenPair: {"Hidden pair",
		"When two digits fit only the same two cells of a row, column or box, they fill both cells. Every other candidate can be removed from those cells."},
	rating.NakedTriplet: {"Naked triplet",
		"When three cells of a row, column or box have only three candidates between them, they use up all three digits. Those digits can be removed from its other cells. No cell needs to have all three."},
	rating.Swordfish: {"Swordfish",
		"When a digit's places in three rows all lie in the same three columns, those rows supply the digit to all three columns. It can be removed from the rest of the columns. Rows and columns can swap roles."},
	rating.HiddenTriplet: {"Hidden triplet",
		"When three digits fit only the same three cells of a row, column or box, they fill those cells. Every other candidate can be removed from them. No digit needs to fit all three."},
	rating.XYWing: {"XY-wing",
		"A cell with just the candidates X and Y, the pivot, sees one cell with just X and Z and another with just Y and Z, the pincers. Whichever the pivot is, one pincer is Z. So no cell that sees both pincers can be Z."},
	rating.XYZWing: {"XYZ-wing",
		"A cell with just the candidates X, Y and Z, the pivot, sees one cell with just X and Z and another with just Y and Z, the pincers. One of the three must be Z. So no cell that sees all three can be Z."},
	rating.UniqueRectangle: {"Unique rectangle",
		"Take four empty cells in two rows, two columns and two boxes. If they ended up with just two digits between them, the digits could be swapped to give a second solution. A proper puzzle has only one, so whatever would force that pattern is false."},
	rating.UniqueLoop: {"Unique loop",
		"Take a loop of six or more empty cells, with two in each row, column and box that it enters. If they ended up with just two digits between them, the digits could be swapped to give a second solution. A proper puzzle has only one, so whatever would force that pattern is false."},
	rating.NakedQuad: {"Naked quad",
		"When four cells of a row, column or box have only four candidates between them, they use up all four digits. Those digits can be removed from its other cells."},
	rating.Jellyfish: {"Jellyfish",
		"When a digit's places in four rows all lie in the same four columns, those rows supply the digit to all four columns. It can be removed from the rest of the columns. Rows and columns can swap roles."},
	rating.HiddenQuad: {"Hidden quad",
		"When four digits fit only the same four cells of a row, column or box, they fill those cells. Every other candidate can be removed from them."},
	rating.BUG: {"Bivalue universal grave (BUG)",
		"If every empty cell has two candidates, and every missing digit has two places in each row, column and box, then the grid has no solution or more than one. So when only a few extra candidates stand between a proper puzzle and that state, one of them is true."},
	rating.AlignedPairExclusion: {"Aligned pair exclusion",
		"List the ways to fill two cells. Strike out each way that repeats a digit in a row, column or box, or that takes both candidates of a cell that sees the two. A candidate that is in none of the remaining ways can be removed."},
	rating.XCycle: {"X-cycle",
		"Follow one digit round a closed loop on which it is true and false by turns. The loop can be filled in just two ways, each the reverse of the other. A cell that sees the digit in both ways cannot hold it."},
	rating.YCycle: {"Y-cycle",
		"Cells with two candidates each form a closed loop, in which each one's digit decides the next. The loop can be filled in just two ways. A cell that sees a digit in both ways cannot hold it. This is also called an XY-loop."},
	rating.TurbotFish: {"Turbot fish",
		"Find a digit with just two places in each of two rows, columns or boxes. If an end of one pair sees an end of the other, at least one of the two far ends holds the digit. No cell that sees both far ends can hold it. Skyscrapers and two-string kites are turbot fish."},
	rating.ForcingXChain: {"X-chain",
		"Follow one digit. Where a row, column or box has just two places for it, \"not here\" means \"there\", and \"there\" rules it out of the next cell. If \"not at the start\" leads to \"at the end\", one of the two ends holds the digit, and no cell that sees both can."},
	rating.BidirectionalCycle: {"Bidirectional cycle",
		"Candidates form a closed loop on which they are true and false by turns, and every link works in both directions. The loop can be filled in just two ways. A cell that sees a digit in both ways cannot hold it. This is also called a continuous nice loop."},
	rating.ForcingChain: {"Forcing chain",
		"Suppose that a candidate is false, and follow what that forces, one link at a time. If it makes another candidate true, at least one of the two is true, and anything that clashes with both can be removed. This is also called an alternating inference chain."},
	rating.AlignedTripletExclusion: {"Aligned triplet exclusion",
		"List the ways to fill three cells. Strike out each way that repeats a digit in a row, column or box, or that takes every candidate of a cell that sees the three. A candidate that is in none of the remaining ways can be removed."},
	rating.Nishio: {"Nishio",
		"Try a digit in a cell, and follow that digit alone: cross out the places that it sees, and fill any row, column or box that has one place left. If that ends in a contradiction, the trial was wrong."},
	rating.CellForcingChains: {"Cell forcing chains",
		"A cell must hold one of its candidates. Follow a chain from each of them in turn. Whatever all the chains agree on is true."},
	rating.RegionForcingChains: {"Region forcing chains",
		"A digit must go in one of its places in a row, column or box. Follow a chain from each place in turn. Whatever all the chains agree on is true."},
	rating.DynamicForcingChains: {"Dynamic forcing chains",
		"Make an assumption and follow it, keeping track of every candidate that it removes, so that several results can combine to force the next. An assumption that ends in a contradiction is wrong, and whatever follows from every possible case is true."},
	rating.DynamicForcingChainsPlus: {"Dynamic forcing chains plus",
		"Make an assumption and follow it, using pointing, claiming, pairs and X-wings as well as singles. An assumption that ends in a contradiction is wrong, and whatever follows from every possible case is true."},
	rating.NestedForcingChains: {"Nested forcing chains",
		"Make an assumption and follow it. Where that stalls, use a further chain inside it to remove a candidate, and go on. An assumption that ends in a contradiction is wrong, and whatever follows from every possible case is true."},
}

// The cases of a technique that have a name and a lesson of their own, by id.
var patterns = map[string]topic{
	"full-house": {"Full house",
		"When a row, column or box has one empty cell left, the one digit that it lacks goes there."},
	"bug-plus-one": {"BUG+1",
		"If every empty cell has two candidates, and every missing digit has two places in each row, column and box, then the grid has no solution or more than one. So when a single extra candidate stands between a proper puzzle and that state, it is true."},
	"skyscraper": {"Skyscraper",
		"Find a digit with just two places in each of two parallel lines, where one end of each lies on the same crossing line. Those two ends cannot both hold the digit, so at least one of the other two, the tops, does. No cell that sees both tops can hold it."},
	"two-string-kite": {"Two-string kite",
		"Find a digit with just two places in a row and two in a column, where one end of each lies in the same box. Those two ends cannot both hold the digit, so at least one of the far ends does. No cell that sees both far ends can hold it."},
	"remote-pair": {"Remote pair",
		"In a chain of cells that all have the same two candidates, each seeing the next, the two digits alternate. With an even number of cells the two ends differ, so no cell that sees both ends can hold either digit."},
	"xy-chain": {"XY-chain",
		"Cells with two candidates each form a chain, in which each one's digit decides the next. If the first cell not being Z makes the last cell Z, then one of the two is Z, and no cell that sees both can be."},
	"w-wing": {"W-wing",
		"Two cells have just the candidates X and Y, and a row, column or box has just two places for Y, one seeing each of them. So the two cells cannot both be Y: at least one is X, and no cell that sees both can be X."},
	"m-wing": {"M-wing",
		"A cell has just the candidates X and Y. If it is Y, that forces Y into a second cell, which pushes X out of there into a third. So the first cell or the third is X, and no cell that sees both can be."},
}
