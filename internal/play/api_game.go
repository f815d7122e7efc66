package play

import (
	"bytes"
	"cmp"
	"slices"
	"time"
	_ "time/tzdata" // Players' zones are known on a machine that has none.

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/solver/puzzle"
)

// A gameWish names a band or a puzzle.
type gameWish struct {
	Kind   string `json:"kind"`
	Band   string `json:"band"`
	Daily  bool   `json:"daily"`
	Puzzle string `json:"puzzle"`
	Resume bool   `json:"resume"`
}

func (s *Server) newGame(r *request, body gameWish) (any, error) {
	if err := s.spend(r, s.deals); err != nil {
		return nil, err
	}
	choice, err := s.choose(r, body)
	if err != nil {
		return nil, err
	}
	if err := s.ensureUser(r); err != nil {
		return nil, err
	}
	return opened(s.games.Start(r.Context(), r.visitor.ID, choice))
}

func opened(g *game.Game, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return g.Opened(), nil
}

func (s *Server) choose(r *request, body gameWish) (game.Choice, error) {
	switch kind, err := deck.ParseKind(body.Kind); {
	case err != nil:
		return game.Choice{}, err
	case (body.Band == "") == (body.Puzzle == ""):
		return game.Choice{}, refusal.Invalid("give either a band or a puzzle")
	case body.Daily:
		return s.games.Daily(r.Context(), kind, body.Band)
	case body.Band != "":
		return s.games.Deal(r.Context(), r.visitor.ID, kind, body.Band)
	case !kind.IsClassic():
		return game.Choice{}, refusal.Invalid("a puzzle's text says what kind it is: give no kind with it")
	}
	if err := s.ownPuzzles.Take(r.visitor.Address, s.config.Now()); err != nil {
		return game.Choice{}, err
	}
	return s.games.Own(r.Context(), r.visitor.ID, body.Puzzle, body.Resume)
}

func (s *Server) preview(r *request, body gameWish) (any, error) {
	if err := s.ownPuzzles.Take(r.visitor.Address, s.config.Now()); err != nil {
		return nil, err
	}
	return s.games.Preview(r.Context(), r.visitor.ID, body.Puzzle)
}

func (s *Server) getGame(r *request) (any, error) {
	return opened(s.games.Get(r.visitor.ID, r.PathValue("id")))
}

func (s *Server) move(r *request, move game.Move) (any, error) {
	return s.games.Move(r.Context(), r.visitor.ID, r.PathValue("id"), move)
}

func (s *Server) hint(r *request) (any, error) {
	var body game.HintRequest
	// The body is optional, and one that is no JSON object asks for nothing.
	if bytes.Contains(r.body, []byte(`"level"`)) {
		if err := r.decode(&body); err != nil {
			return nil, err
		}
	}
	return s.games.Hint(r.Context(), r.visitor.ID, r.PathValue("id"), body)
}

func (s *Server) check(r *request) (any, error) {
	return s.games.Check(r.visitor.ID, r.PathValue("id"))
}

func (s *Server) solve(r *request) (any, error) {
	return s.games.Solve(r.Context(), r.visitor.ID, r.PathValue("id"))
}

func (s *Server) setClock(r *request, body game.ClockReport) (any, error) {
	return s.games.SetClock(r.Context(), r.visitor.ID, r.PathValue("id"), body)
}

func (s *Server) stats(r *request) (any, error) {
	// A zone that this machine does not know is no reason to refuse the page.
	zone := s.config.Now().Location()
	if name := r.URL.Query().Get("zone"); name != "" {
		if named, err := time.LoadLocation(name); err == nil {
			zone = named
		}
	}
	kind, err := deck.ParseKind(r.URL.Query().Get("kind"))
	if err != nil {
		return nil, err
	}
	return s.games.Stats(r.visitor.ID, kind, zone)
}

func (s *Server) leaderboard(r *request) (any, error) {
	query := r.URL.Query()
	band, period := cmp.Or(query.Get("band"), "easy"), cmp.Or(query.Get("period"), "all")
	kind, err := deck.ParseKind(query.Get("kind"))
	if err != nil {
		return nil, err
	}
	entries, err := s.games.Leaderboard(r.Context(), r.visitor.ID, kind, band, period)
	return map[string]any{"entries": entries}, err
}

// A shelf is the number of puzzles of one kind in each band that has any.
type shelf struct {
	Kind  puzzle.Kind    `json:"kind"`
	Bands map[string]int `json:"bands"`
}

// kinds lists the kinds of the corpus: classic, the other 9x9 ones, and then by size.
func (s *Server) kinds(r *request) (any, error) {
	census, err := s.deck.Census(r.Context())
	shelves := []shelf{}
	for kind, counts := range census {
		bands := map[string]int{}
		for band, count := range counts {
			if count > 0 {
				bands[band.String()] = count
			}
		}
		if len(bands) > 0 {
			shelves = append(shelves, shelf{Kind: kind, Bands: bands})
		}
	}
	place := func(kind puzzle.Kind) int {
		switch {
		case kind.IsClassic():
			return 0
		case kind.Side() == puzzle.Classic.Side():
			return 1
		}
		return kind.Side()
	}
	slices.SortFunc(shelves, func(a, b shelf) int {
		return cmp.Or(place(a.Kind)-place(b.Kind), cmp.Compare(a.Kind.String(), b.Kind.String()))
	})
	return map[string]any{"kinds": shelves}, err
}
