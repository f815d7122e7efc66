package play

import (
	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/play/refusal"
)

// An identity tells the page who is playing.
type identity struct {
	// State is "registered", "guest", "ended" for a login that is no longer
	// valid, or "none".
	State    string `json:"state"`
	Username string `json:"username,omitempty"`
	Game     string `json:"game,omitempty"` // the one played last
}

func (s *Server) me(r *request) (any, error) {
	switch {
	case r.token == "":
		return identity{State: "none"}, nil
	case r.visitor.ID == 0:
		return identity{State: "ended"}, nil
	}
	latest, err := s.games.Latest(r.visitor.ID)
	if r.visitor.IsGuest() {
		return identity{State: "guest", Game: latest}, err
	}
	return identity{State: "registered", Username: r.visitor.Name, Game: latest}, err
}

// ensureUser makes a guest of a visitor who has no login.
func (s *Server) ensureUser(r *request) error {
	if r.visitor.ID != 0 {
		return nil
	}
	login, err := s.accounts.NewGuest(r.Context(), r.visitor.Address)
	if err == nil {
		s.metrics.players.WithLabelValues("guest").Inc()
		r.setLogin(login)
	}
	return err
}

func (s *Server) register(r *request) (any, error) {
	var credentials account.Credentials
	if err := r.decode(&credentials); err != nil {
		return nil, err
	}
	login, err := s.accounts.Register(r.Context(), r.visitor, credentials)
	if err != nil {
		return nil, err
	}
	s.metrics.players.WithLabelValues("registered").Inc()
	r.setLogin(login)
	return s.me(r)
}

func (s *Server) logIn(r *request) (any, error) {
	var credentials account.Credentials
	if err := r.decode(&credentials); err != nil {
		return nil, err
	}
	if credentials == (account.Credentials{}) {
		return nil, refusal.Invalid("give a username and a password")
	}
	login, err := s.accounts.LogIn(r.Context(), r.visitor, credentials)
	s.metrics.triedLogin(err)
	if err != nil {
		return nil, err
	}
	r.setLogin(login)
	return s.me(r)
}

func (s *Server) logOut(r *request) (any, error) {
	if r.visitor.ID != 0 {
		if err := s.accounts.LogOut(r.Context(), r.token); err != nil {
			return nil, err
		}
	}
	r.setLogin(account.Login{})
	return s.me(r)
}

func (s *Server) changePassword(r *request) (any, error) {
	var body struct {
		Password    string `json:"password"`
		NewPassword string `json:"new_password"`
	}
	if err := r.decode(&body); err != nil {
		return nil, err
	}
	login, err := s.accounts.ChangePassword(r.Context(), r.visitor, body.Password, body.NewPassword)
	if err != nil {
		return nil, err
	}
	r.setLogin(login)
	return s.me(r)
}

func (s *Server) deleteAccount(r *request) (any, error) {
	var credentials account.Credentials
	if err := r.decode(&credentials); err != nil {
		return nil, err
	}
	if err := s.accounts.Delete(r.Context(), r.visitor, credentials.Password); err != nil {
		return nil, err
	}
	r.setLogin(account.Login{})
	return s.me(r)
}
