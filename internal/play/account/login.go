package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
)

// Lifetime is how long a login lasts after it was made or last renewed.
const Lifetime = 30 * 24 * time.Hour

// renewAfter keeps renewals to one write a day for each login.
const renewAfter = 24 * time.Hour

// ErrLoginEnded refuses a token that has expired, was revoked or never existed.
var ErrLoginEnded = refusal.New(http.StatusUnauthorized, "your login has ended: log in again")

// A Login is a secret token that stands for a user. Only its hash is stored.
type Login struct {
	User
	Token   string
	expires time.Time
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func (s *Store) insertLogin(tx *playerdb.Tx, user User) (Login, error) {
	login := Login{User: user, Token: rand.Text(), expires: s.now().Add(Lifetime)}
	_, err := tx.Exec(`INSERT INTO logins (token_hash, user_id, expires_at) VALUES (?, ?, ?)`,
		hashToken(login.Token), user.ID, login.expires.UnixMilli())
	return login, err
}

// Find returns the login of a token, or [ErrLoginEnded].
func (s *Store) Find(token string) (Login, error) {
	login := Login{Token: token}
	var expires int64
	err := s.db.Reader.QueryRow(`
		SELECT id, coalesce(name, ''), expires_at FROM logins JOIN users ON id = user_id
		WHERE token_hash = ? AND expires_at > ?`, hashToken(token), s.now().UnixMilli()).
		Scan(&login.ID, &login.Name, &expires)
	if errors.Is(err, sql.ErrNoRows) {
		return Login{}, ErrLoginEnded
	}
	login.expires = time.UnixMilli(expires)
	return login, err
}

// Renew restarts a login's lifetime if that is due, and reports whether it did.
func (s *Store) Renew(ctx context.Context, login Login) (bool, error) {
	expires := s.now().Add(Lifetime)
	if expires.Sub(login.expires) < renewAfter {
		return false, nil
	}
	return true, s.db.Exec(ctx, `UPDATE logins SET expires_at = ? WHERE token_hash = ?`,
		expires.UnixMilli(), hashToken(login.Token))
}

// LogOut ends the login of a token, if it has one.
func (s *Store) LogOut(ctx context.Context, token string) error {
	return s.db.Exec(ctx, `DELETE FROM logins WHERE token_hash = ?`, hashToken(token))
}

// Sweep deletes expired logins, and the guests whom no login can reach.
func (s *Store) Sweep(ctx context.Context) error {
	if err := s.db.Exec(ctx, `DELETE FROM logins WHERE expires_at <= ?`, s.now().UnixMilli()); err != nil {
		return err
	}
	// A few guests at a time, so that moves never wait long for the writer.
	const lostGuests = `
		SELECT id FROM users WHERE name_key IS NULL AND NOT EXISTS (SELECT 1 FROM logins WHERE user_id = id)`
	for {
		if more, err := s.db.Reader.Exists(lostGuests); err != nil || !more {
			return err
		}
		if err := s.db.Exec(ctx, `DELETE FROM users WHERE id IN (`+lostGuests+` LIMIT 50)`); err != nil {
			return err
		}
	}
}
