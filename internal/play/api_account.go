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

// become answers a request that changes who is logged in, unless that failed.
func (s *Server) become(r *request, login account.Login, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	r.setLogin(login)
	return s.me(r)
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

func (s *Server) register(r *request, credentials account.Credentials) (any, error) {
	login, err := s.accounts.Register(r.Context(), r.visitor, credentials)
	if err == nil {
		s.metrics.players.WithLabelValues("registered").Inc()
	}
	return s.become(r, login, err)
}

func (s *Server) logIn(r *request, credentials account.Credentials) (any, error) {
	if credentials == (account.Credentials{}) {
		return nil, refusal.Invalid("give a username and a password")
	}
	login, err := s.accounts.LogIn(r.Context(), r.visitor, credentials)
	s.metrics.triedLogin(err)
	return s.become(r, login, err)
}

func (s *Server) logOut(r *request) (any, error) {
	if r.visitor.ID == 0 {
		return s.become(r, account.Login{}, nil)
	}
	return s.become(r, account.Login{}, s.accounts.LogOut(r.Context(), r.token))
}

type passwordChange struct {
	Password    string `json:"password"`
	NewPassword string `json:"new_password"`
}

func (s *Server) changePassword(r *request, body passwordChange) (any, error) {
	login, err := s.accounts.ChangePassword(r.Context(), r.visitor, body.Password, body.NewPassword)
	return s.become(r, login, err)
}

func (s *Server) deleteAccount(r *request, credentials account.Credentials) (any, error) {
	return s.become(r, account.Login{}, s.accounts.Delete(r.Context(), r.visitor, credentials.Password))
}
