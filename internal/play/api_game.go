package play

import (
	"bytes"
	"cmp"
	"time"
	_ "time/tzdata" // Players' zones are known on a machine that has none.

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/refusal"
)

func (s *Server) newGame(r *request) (any, error) {
	if err := s.spend(r, s.deals); err != nil {
		return nil, err
	}
	choice, err := s.choose(r)
	if err != nil {
		return nil, err
	}
	if err := s.ensureUser(r); err != nil {
		return nil, err
	}
	return s.games.Start(r.Context(), r.visitor.ID, choice)
}

func (s *Server) choose(r *request) (game.Choice, error) {
	var body struct {
		Band   string `json:"band"`
		Daily  bool   `json:"daily"`
		Puzzle string `json:"puzzle"`
		Resume bool   `json:"resume"`
	}
	switch err := r.decode(&body); {
	case err != nil:
		return game.Choice{}, err
	case (body.Band == "") == (body.Puzzle == ""):
		return game.Choice{}, refusal.Invalid("give either a band or a puzzle")
	case body.Daily:
		return s.games.Daily(r.Context(), body.Band)
	case body.Band != "":
		return s.games.Deal(r.Context(), r.visitor.ID, body.Band)
	}
	if err := s.ownPuzzles.Take(r.visitor.Address, s.config.Now()); err != nil {
		return game.Choice{}, err
	}
	return s.games.Own(r.Context(), r.visitor.ID, body.Puzzle, body.Resume)
}

func (s *Server) preview(r *request) (any, error) {
	var body struct {
		Puzzle string `json:"puzzle"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	if err := s.ownPuzzles.Take(r.visitor.Address, s.config.Now()); err != nil {
		return nil, err
	}
	return s.games.Preview(r.Context(), r.visitor.ID, body.Puzzle)
}

func (s *Server) getGame(r *request) (any, error) {
	return s.games.Get(r.visitor.ID, r.PathValue("id"))
}

func (s *Server) move(r *request) (any, error) {
	var move game.Move
	if err := r.decode(&move); err != nil {
		return nil, err
	}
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

func (s *Server) setClock(r *request) (any, error) {
	var body game.ClockReport
	if err := r.decode(&body); err != nil {
		return nil, err
	}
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
	return s.games.Stats(r.visitor.ID, zone)
}

func (s *Server) leaderboard(r *request) (any, error) {
	query := r.URL.Query()
	band, period := cmp.Or(query.Get("band"), "easy"), cmp.Or(query.Get("period"), "all")
	entries, err := s.games.Leaderboard(r.Context(), r.visitor.ID, band, period)
	return map[string]any{"entries": entries}, err
}
