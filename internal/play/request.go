package play

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/refusal"
)

const (
	maxBody    = 64 << 10
	cookieName = "ninefold_login"
)

// A request is an API call, with its body read and its sender known.
type request struct {
	*http.Request
	reply   http.Header
	body    []byte
	token   string // from the cookie, valid or not
	visitor account.Visitor
}

func (s *Server) serve(route route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, raw *http.Request) {
		r := &request{Request: raw, reply: w.Header()}
		value, err := s.answer(route, r)
		if err != nil {
			s.fail(w, raw, err)
			return
		}
		send(w, http.StatusOK, value)
	})
}

func (s *Server) answer(route route, r *request) (any, error) {
	var err error
	r.body, err = io.ReadAll(r.Body)
	if err != nil {
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, refusal.New(http.StatusRequestEntityTooLarge, "the body is larger than %d KiB", maxBody>>10)
		}
		return nil, refusal.Invalid("the body was cut short")
	}
	if err := s.identify(r, route.access); err != nil {
		return nil, err
	}
	return route.answer(r)
}

func (s *Server) identify(r *request, access access) error {
	r.visitor.Address = clientAddress(r.Request, s.config.TrustedProxies)
	if cookie, err := r.Cookie(cookieName); err == nil {
		r.token = cookie.Value
	}
	if r.token == "" {
		if access == users {
			return refusal.New(http.StatusUnauthorized, "log in first")
		}
		return nil
	}
	login, err := s.accounts.Find(r.token)
	if errors.Is(err, account.ErrLoginEnded) && access == anyone {
		return nil
	}
	if err != nil {
		return err
	}
	r.visitor.User = login.User
	// A GET changes nothing, because any site can make a browser send one.
	if r.Method != http.MethodPost {
		return nil
	}
	if err := s.spend(r, s.posts); err != nil {
		return err
	}
	renewed, err := s.accounts.Renew(r.Context(), login)
	if renewed && err == nil {
		r.setLogin(login)
	}
	return err
}

// spend takes one of the user's turns. Nobody has none to take: a visitor with
// no login is held back by the limit on new guests.
func (s *Server) spend(r *request, rate *limit.Rate) error {
	if r.visitor.ID == 0 {
		return nil
	}
	return rate.Take(strconv.FormatInt(r.visitor.ID, 10), s.config.Now())
}

// setLogin makes login the request's own, and the browser's from now on. The
// zero login removes the cookie.
func (r *request) setLogin(login account.Login) {
	cookie := http.Cookie{
		Name: cookieName, Value: login.Token, Path: "/", MaxAge: int(account.Lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: overTLS(r.Request),
	}
	if login.Token == "" {
		cookie.MaxAge = -1
	}
	r.token, r.visitor.User = login.Token, login.User
	r.reply.Set("Set-Cookie", cookie.String())
}

// withBody makes a route's answer of a function that takes the body decoded.
func withBody[T any](answer func(*request, T) (any, error)) func(*request) (any, error) {
	return func(r *request) (any, error) {
		var body T
		if err := r.decode(&body); err != nil {
			return nil, err
		}
		return answer(r, body)
	}
}

// decode reads the body as a JSON object, whatever its Content-Type says. An
// empty body is an object with no fields.
func (r *request) decode(into any) error {
	body := bytes.TrimSpace(bytes.TrimPrefix(r.body, []byte("\uFEFF")))
	if len(body) == 0 {
		return nil
	}
	if !utf8.Valid(body) {
		return refusal.Invalid("the body is not UTF-8")
	}
	err := json.Unmarshal(body, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return refusal.Invalid("the body must be a JSON object")
		}
		field := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return refusal.Invalid("%s must be %s", field, describe(mismatch.Type))
	}
	if err != nil {
		return refusal.Invalid("the body is not valid JSON: %v", err)
	}
	return nil
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct:
		return "an object"
	}
	return "a whole number within its range"
}

func send(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if the client has gone.
}

// statusClientGone is nginx's status for a client that hung up. Only the metrics
// ever see it.
const statusClientGone = 499

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	refused, ok := errors.AsType[*refusal.Error](err)
	switch {
	case !ok && r.Context().Err() != nil:
		refused = &refusal.Error{Status: statusClientGone, Message: "the request was cancelled"}
	case !ok:
		refused = &refusal.Error{Status: http.StatusInternalServerError, Message: "something went wrong on the server"}
		s.config.Log.Error("request failed", "route", r.Pattern, "error", err)
	case refused.Status >= http.StatusInternalServerError:
		s.config.Log.Warn("request refused", "route", r.Pattern, "error", err)
	}
	if refused.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(refused.RetryAfter.Seconds())))
	}
	send(w, refused.Status, map[string]string{"error": refused.Message})
}
