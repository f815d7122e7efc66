package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"time"

	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
)

// errWrongLogin is the one answer to a wrong password and to an unknown name.
var errWrongLogin = refusal.New(http.StatusUnauthorized, "wrong username or password")

// guessLimits count wrong passwords three ways. The tight limit is for one name
// from one address, so that neither a stranger elsewhere nor a neighbour who
// mistypes another name soon locks a player out.
type guessLimits struct{ byBoth, byName, byAddress *limit.Rate }

func newGuessLimits() guessLimits {
	const what = "wrong passwords"
	return guessLimits{
		byBoth:    limit.NewRate(what, 10, time.Minute),
		byName:    limit.NewRate(what, 100, 30*time.Second),
		byAddress: limit.NewRate(what, 300, 2*time.Second),
	}
}

func (g guessLimits) each(name, address string, do func(rate *limit.Rate, key string) error) error {
	return cmp.Or(do(g.byBoth, address+" "+name), do(g.byName, name), do(g.byAddress, address))
}

// A proof is a user whose password was found to match a hash.
type proof struct {
	User
	hash string
}

// verify does the same work whether or not the name exists.
func (s *Store) verify(ctx context.Context, address string, c Credentials) (proof, error) {
	// A name that cannot exist has the empty key, which no user has.
	_, key, _ := cleanName(c.Username)
	p := proof{hash: nobodysHash}
	err := s.db.Reader.QueryRow(`SELECT id, name, password_hash FROM users WHERE name_key = ?`, key).
		Scan(&p.ID, &p.Name, &p.hash)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return proof{}, err
	}
	// Guesses count against one password, so a reset lifts the lock, even from another process.
	target := fmt.Sprintf("%s %x", key, crc32.ChecksumIEEE([]byte(p.hash)))
	check := func(rate *limit.Rate, key string) error { return rate.Check(key, s.now()) }
	if err := s.guesses.each(target, address, check); err != nil {
		return proof{}, err
	}
	return p, s.hashing.Do(ctx, func() error {
		// Checking again here stops guesses that were all sent at once.
		if err := s.guesses.each(target, address, check); err != nil {
			return err
		}
		if match, err := passwordMatches(p.hash, c.Password); match || err != nil {
			return err
		}
		count := func(rate *limit.Rate, key string) error { return rate.Take(key, s.now()) }
		return cmp.Or(s.guesses.each(target, address, count), errWrongLogin)
	})
}

// writeAs runs change unless the password has changed since it was verified.
func (s *Store) writeAs(ctx context.Context, p proof, change func(*playerdb.Tx) error) error {
	return s.db.Write(ctx, func(tx *playerdb.Tx) error {
		same, err := tx.Exists(`SELECT 1 FROM users WHERE id = ? AND coalesce(password_hash, '') = ?`, p.ID, p.hash)
		if err != nil || !same {
			return cmp.Or(err, errWrongLogin)
		}
		return change(tx)
	})
}
