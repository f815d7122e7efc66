package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// claimsName is the file in which a folder notes which edition each of its files
// is of. A PDF may hold no metadata, and a later command may name another list or
// none, so neither could tell. Each line is a claim, and a name's last one holds.
const claimsName = ".ninefold-editions"

// An Edition is whose a file is. The zero value is no one's.
type Edition struct {
	Name string `json:"edition,omitempty"`
	Mark string `json:"mark,omitempty"` // tells it from any other, such as one of its name in another list
}

type claim struct {
	File string `json:"file"`
	Edition
}

// Claims keeps those that have been read, by folder and then by name. Nil keeps none.
type Claims map[string]map[string]Edition

// Owner returns the edition that a file is of.
func (c Claims) Owner(path string) (Edition, error) {
	folder, name := placeOf(path)
	if owners, ok := c[folder]; ok {
		return owners[name], nil
	}
	text, err := os.ReadFile(filepath.Join(folder, claimsName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Edition{}, err
	}
	owners := map[string]Edition{}
	for line := range bytes.Lines(text) {
		var read claim
		if json.Unmarshal(line, &read) == nil { // A crash can cut the last line short.
			owners[read.File] = read.Edition
		}
	}
	if c != nil {
		c[folder] = owners
	}
	return owners[name], nil
}

// Add notes whose some files are that have just been written.
func (c Claims) Add(owner Edition, paths []string) error {
	lines := map[string][]byte{}
	for _, path := range paths {
		old, err := c.Owner(path)
		if err != nil {
			return err
		}
		if folder, name := placeOf(path); old != owner {
			line, _ := json.Marshal(claim{File: name, Edition: owner}) // Strings always encode.
			lines[folder] = append(append(lines[folder], '\n'), line...)
		}
	}
	for folder, text := range lines {
		file, err := os.OpenFile(filepath.Join(folder, claimsName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		_, err = file.Write(text)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func placeOf(path string) (folder, name string) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return filepath.Dir(path), filepath.Base(path)
}
