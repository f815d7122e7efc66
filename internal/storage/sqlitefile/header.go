package sqlitefile

import (
	"bytes"
	"encoding/binary"
)

// The application ids of the project's files.
const (
	CorpusID  = 0x39464c44 // "9FLD"
	PlayersID = 0x39504c59 // "9PLY"
)

// HeaderSize is the length of the header that an SQLite database starts with.
const HeaderSize = 100

// Places in the header: see sqlite.org/fileformat2.html.
const (
	headerMagic         = "SQLite format 3\x00"
	readVersionOffset   = 19
	schemaCookieOffset  = 40
	applicationIDOffset = 68
	walReadVersion      = 2
)

// A Header is what the first bytes of a database say of it.
type Header struct {
	ApplicationID int32
	// WAL is true once [Format.Open] has opened the file for writing. An export
	// and a backup are not in WAL mode.
	WAL  bool
	mark uint32 // see log.go
}

// ParseHeader reads the start of a file, and reports whether it is a database.
func ParseHeader(start []byte) (Header, bool) {
	if len(start) < HeaderSize || !bytes.HasPrefix(start, []byte(headerMagic)) {
		return Header{}, false
	}
	return Header{
		ApplicationID: int32(binary.BigEndian.Uint32(start[applicationIDOffset:])),
		WAL:           start[readVersionOffset] == walReadVersion,
		mark:          binary.BigEndian.Uint32(start[schemaCookieOffset:]),
	}, true
}
