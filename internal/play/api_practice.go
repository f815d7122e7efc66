package play

import "example.com/ninefold/internal/teach/hint"

func (s *Server) techniques(r *request) (any, error) {
	techniques, err := s.games.Techniques(r.Context(), r.visitor.ID)
	return map[string]any{"techniques": techniques}, err
}

type exerciseWish struct {
	Technique string `json:"technique"`
}

func (s *Server) newExercise(r *request, body exerciseWish) (any, error) {
	if err := s.spend(r, s.deals); err != nil {
		return nil, err
	}
	exercise, err := s.games.ChooseExercise(r.Context(), r.visitor.ID, body.Technique)
	if err != nil {
		return nil, err
	}
	if err := s.ensureUser(r); err != nil {
		return nil, err
	}
	return exercise, s.games.StartExercise(r.Context(), r.visitor.ID, exercise)
}

func (s *Server) getExercise(r *request) (any, error) {
	return s.games.Exercise(r.visitor.ID, r.PathValue("id"))
}

func (s *Server) answerExercise(r *request, answer hint.Answer) (any, error) {
	return s.games.Answer(r.Context(), r.visitor.ID, r.PathValue("id"), answer)
}

func (s *Server) showExercise(r *request) (any, error) {
	return s.games.ShowAnswer(r.Context(), r.visitor.ID, r.PathValue("id"))
}
