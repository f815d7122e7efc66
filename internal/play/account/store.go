// Package account keeps users and their logins. A guest is a user with no name
// and no password, known only by a login.
package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/http"
	"runtime"
	"time"

	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
)

// A User is a registered player or a guest. The zero User is nobody.
type User struct {
	ID   int64
	Name string
}

// IsGuest reports whether the user plays without a name.
func (u User) IsGuest() bool { return u.ID != 0 && u.Name == "" }

// A Visitor is whoever sent a request.
type Visitor struct {
	User
	Address string // what rate limits count against
}

// Credentials are a name and a password, as typed.
type Credentials struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

// A Handover gives what one user owns to another, inside a transaction.
type Handover func(tx *playerdb.Tx, from, to int64) error

// A Store holds the accounts in a players file.
type Store struct {
	db       *playerdb.DB
	now      func() time.Time
	handover Handover

	hashing               *limit.Gate
	guests, registrations *limit.Rate
	guesses               guessLimits
}

// NewStore returns the accounts of db. When a guest logs in, handover gives the
// guest's games to the account.
//
// The limits for an address are sized for a school behind one: three times a
// crowd of 200, all at once.
func NewStore(db *playerdb.DB, now func() time.Time, handover Handover) *Store {
	return &Store{
		db: db, now: now, handover: handover,
		hashing:       limit.NewGate(min(runtime.GOMAXPROCS(0), 8), 45*time.Second),
		guests:        limit.NewRate("new guests from this address", 600, 2*time.Second),
		registrations: limit.NewRate("registrations from this address", 600, 2*time.Second),
		guesses:       newGuessLimits(),
	}
}

// NewGuest makes a guest, logged in.
func (s *Store) NewGuest(ctx context.Context, address string) (login Login, err error) {
	if err := s.guests.Take(address, s.now()); err != nil {
		return login, err
	}
	err = s.db.Write(ctx, func(tx *playerdb.Tx) error {
		id, err := s.insertUser(tx)
		if err != nil {
			return err
		}
		login, err = s.insertLogin(tx, User{ID: id})
		return err
	})
	return login, err
}

func (s *Store) insertUser(tx *playerdb.Tx) (id int64, err error) {
	err = tx.QueryRow(`INSERT INTO users (created_at) VALUES (?) RETURNING id`, s.now().UnixMilli()).Scan(&id)
	return id, err
}

// Register makes an account, logged in. A guest becomes that account, and so
// keeps every game.
func (s *Store) Register(ctx context.Context, v Visitor, c Credentials) (login Login, err error) {
	name, key, err := cleanName(c.Username)
	if err := cmp.Or(err, checkPassword(c.Password)); err != nil {
		return login, err
	}
	if err := s.registrations.Take(v.Address, s.now()); err != nil {
		return login, err
	}
	hash, err := s.hash(ctx, c.Password)
	if err != nil {
		return login, err
	}
	err = s.db.Write(ctx, func(tx *playerdb.Tx) error {
		if taken, err := tx.Exists(`SELECT 1 FROM users WHERE name_key = ?`, key); taken || err != nil {
			return cmp.Or(err, refusal.Conflict("that username is taken"))
		}
		id := v.ID
		guest, err := stillGuest(tx, id)
		if err == nil && !guest {
			id, err = s.insertUser(tx)
		}
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE users SET name = ?, name_key = ? WHERE id = ?`, name, key, id); err != nil {
			return err
		}
		if err := setPassword(tx, id, hash); err != nil {
			return err
		}
		login, err = s.insertLogin(tx, User{ID: id, Name: name})
		return err
	})
	return login, err
}

// stillGuest asks inside the transaction, because another tab may have
// registered the guest while this request's password was being hashed.
func stillGuest(tx *playerdb.Tx, id int64) (bool, error) {
	return tx.Exists(`SELECT 1 FROM users WHERE id = ? AND name IS NULL`, id)
}

func (s *Store) hash(ctx context.Context, password string) (hash string, err error) {
	err = s.hashing.Do(ctx, func() error {
		hash = hashPassword(password)
		return nil
	})
	return hash, err
}

// setPassword also ends every login of the user.
func setPassword(tx *playerdb.Tx, id int64, hash string) error {
	if _, err := tx.Exec(`UPDATE users SET password_hash = ? WHERE id = ?`, hash, id); err != nil {
		return err
	}
	_, err := tx.Exec(`DELETE FROM logins WHERE user_id = ?`, id)
	return err
}

// LogIn checks a name and a password, and returns a new login. A visiting guest
// is merged into the account.
func (s *Store) LogIn(ctx context.Context, v Visitor, c Credentials) (login Login, err error) {
	proof, err := s.verify(ctx, v.Address, c)
	if err != nil {
		return login, err
	}
	err = s.writeAs(ctx, proof, func(tx *playerdb.Tx) error {
		guest, err := stillGuest(tx, v.ID)
		if err != nil {
			return err
		}
		if guest {
			if err := s.handover(tx, v.ID, proof.ID); err != nil {
				return err
			}
			if err := deleteUser(tx, v.ID); err != nil {
				return err
			}
		}
		login, err = s.insertLogin(tx, proof.User)
		return err
	})
	return login, err
}

// ChangePassword ends all of the visitor's logins, and returns a new one.
func (s *Store) ChangePassword(ctx context.Context, v Visitor, current, next string) (login Login, err error) {
	if v.IsGuest() {
		return login, refusal.Conflict("a guest has no password: register first")
	}
	if err := checkPassword(next); err != nil {
		return login, err
	}
	proof, err := s.confirm(ctx, v, current)
	if err != nil {
		return login, err
	}
	hash, err := s.hash(ctx, next)
	if err != nil {
		return login, err
	}
	err = s.writeAs(ctx, proof, func(tx *playerdb.Tx) error {
		if err := setPassword(tx, v.ID, hash); err != nil {
			return err
		}
		login, err = s.insertLogin(tx, v.User)
		return err
	})
	return login, err
}

// Delete removes the visitor and all that the visitor owns. A guest needs no
// password.
func (s *Store) Delete(ctx context.Context, v Visitor, password string) (err error) {
	proof := proof{User: v.User}
	if !v.IsGuest() {
		proof, err = s.confirm(ctx, v, password)
		if err != nil {
			return err
		}
	}
	return s.writeAs(ctx, proof, func(tx *playerdb.Tx) error { return deleteUser(tx, v.ID) })
}

func deleteUser(tx *playerdb.Tx, id int64) error {
	_, err := tx.Exec(`DELETE FROM users WHERE id = ?`, id)
	return err
}

// confirm checks the password of a visitor who is logged in. A wrong one is a
// 403, because a 401 would say that the login had ended.
func (s *Store) confirm(ctx context.Context, v Visitor, password string) (proof, error) {
	p, err := s.verify(ctx, v.Address, Credentials{Username: v.Name, Password: password})
	if errors.Is(err, errWrongLogin) {
		err = refusal.New(http.StatusForbidden, "that is not your current password")
	}
	return p, err
}

// ResetPassword sets a user's password on an operator's word, and ends the
// user's logins.
func ResetPassword(ctx context.Context, db *playerdb.DB, c Credentials) error {
	_, key, err := cleanName(c.Username)
	if err := cmp.Or(err, checkPassword(c.Password)); err != nil {
		return err
	}
	hash := hashPassword(c.Password)
	return db.Write(ctx, func(tx *playerdb.Tx) error {
		var id int64
		err := tx.QueryRow(`SELECT id FROM users WHERE name_key = ?`, key).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return refusal.NotFound("no player is named %q", c.Username)
		}
		if err != nil {
			return err
		}
		return setPassword(tx, id, hash)
	})
}
