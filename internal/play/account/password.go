package account

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"example.com/ninefold/internal/play/refusal"
)

// A password's length, in characters.
const (
	minPassword = 8
	maxPassword = 256
)

// A cost is the parameters of Argon2id. Each hash carries its own, so that
// raising them leaves older hashes valid.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

var currentCost = cost{memoryKiB: 19 << 10, passes: 2, lanes: 1}

const (
	costFormat = "m=%d,t=%d,p=%d"
	hashPrefix = "$argon2id$v=19$"
	saltBytes  = 16
	keyBytes   = 32
)

// nobodysHash matches no password, and costs as much to try as a real hash, so
// that the time of a refusal does not tell whether a name is taken.
var nobodysHash = encodeHash(currentCost, make([]byte, saltBytes), make([]byte, keyBytes))

func checkPassword(password string) error {
	if n := utf8.RuneCountInString(password); n < minPassword || n > maxPassword {
		return refusal.Invalid("a password needs %d to %d characters, and this one has %d",
			minPassword, maxPassword, n)
	}
	return nil
}

// derive composes accents first, because keyboards differ in how they send them.
func (c cost) derive(password string, salt []byte) []byte {
	return argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, keyBytes)
}

// hashPassword returns a salted hash in the PHC string format.
func hashPassword(password string) string {
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	return encodeHash(currentCost, salt, currentCost.derive(password, salt))
}

func encodeHash(c cost, salt, key []byte) string {
	encode := base64.RawStdEncoding.EncodeToString
	parameters := fmt.Sprintf(costFormat, c.memoryKiB, c.passes, c.lanes)
	return hashPrefix + parameters + "$" + encode(salt) + "$" + encode(key)
}

var errBadHash = errors.New("the stored password hash is damaged")

func passwordMatches(hash, password string) (bool, error) {
	rest, found := strings.CutPrefix(hash, hashPrefix)
	parts := strings.Split(rest, "$")
	if !found || len(parts) != 3 {
		return false, errBadHash
	}
	var c cost
	_, costErr := fmt.Sscanf(parts[0], costFormat, &c.memoryKiB, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[1])
	key, keyErr := base64.RawStdEncoding.DecodeString(parts[2])
	if errors.Join(costErr, saltErr, keyErr) != nil || c.passes == 0 || c.lanes == 0 || c.memoryKiB > 1<<20 {
		return false, errBadHash
	}
	return subtle.ConstantTimeCompare(key, c.derive(password, salt)) == 1, nil
}
