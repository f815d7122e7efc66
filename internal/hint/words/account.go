// Package words tells a step in plain sentences, and draws it.
//
// Every sentence is about the position that the step was taken in, and can be
// checked there. The argument is kept apart from the move that it proves, so
// that a hint can give one without the other.
package words

import (
	"fmt"

	"example.com/ninefold/rating"
)

// An Account is a step in words and drawings. Look, Why and their drawings do
// not state the move; Then and Result do. A line that belongs under the line
// before it starts with two spaces for each level of depth.
type Account struct {
	Name    string // what players call it: "Skyscraper"
	Pattern string // the id of Name, if that is a case of the technique: "skyscraper"
	Lesson  string // on the pattern, or else on the technique

	Look string   // where to look
	Why  []string // the argument
	Then []string // what follows from it, ending with the move

	Where, Argument, Result Drawing // for Look, Why and Then
}

// Tell gives the account of a step in the position that it was found in.
func Tell(p *rating.Position, s *rating.Step) Account {
	a := Account{Name: lessons[s.Technique].name, Lesson: lessons[s.Technique].text, Look: "Look closely.", Why: []string{"There is a step here."}}
	a.Where.houses(Base, s.Houses...)
	a.Argument.cells(Pattern, s.Cells...)
	a.Result = a.Argument.clone()
	a.Result.candidates(Eliminate, s.Eliminations...)
	a.Then = []string{fmt.Sprint("Remove ", s.Eliminations, ".")}
	if s.Places() {
		a.Result.candidates(Place, s.Placement)
		a.Then = []string{fmt.Sprintf("So %v is %d.", s.Placement.Cell, s.Placement.Digit)}
	}
	return a
}
