package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ownersName is the file in which a folder notes which edition each of its files
// is of. A PDF may hold no metadata, and a later export may name another list or
// none, so neither could tell. Each line is a claim, and a name's last one holds.
const ownersName = ".ninefold-editions"

// A claim says whose a file is. With no edition, it is a plain export's.
type claim struct {
	File    string `json:"file"`
	Edition string `json:"edition,omitempty"`
	Mark    string `json:"mark,omitempty"`
}

// owners has the claims of the folders that an export writes to.
type owners struct {
	folders map[string]map[string]claim // by folder, then by name
	written []string
}

func newOwners() *owners { return &owners{folders: map[string]map[string]claim{}} }

func (o *owners) of(path string) (folder string, c claim, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, name := filepath.Dir(path), filepath.Base(path)
	if o.folders[folder] == nil {
		text, err := os.ReadFile(filepath.Join(folder, ownersName))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", claim{}, err
		}
		o.folders[folder] = map[string]claim{}
		for line := range bytes.Lines(text) {
			var c claim
			if json.Unmarshal(line, &c) == nil { // A crash can cut the last line short.
				o.folders[folder][c.File] = c
			}
		}
	}
	return folder, cmp.Or(o.folders[folder][name], claim{File: name}), nil
}

func isEditionFile(path string) bool {
	_, c, _ := newOwners().of(path)
	return c.Mark != ""
}

// checkOwner refuses to replace another edition's file.
func (x *exporter) checkOwner(path string) error {
	if x.Force || !exists(path) {
		return nil
	}
	_, c, err := x.owners.of(path)
	switch {
	case err != nil:
		return err
	case c.Mark != "" && c.Mark != x.mark:
		return refusal(path, fmt.Sprintf("it is a file of edition %q", c.Edition))
	}
	return nil
}

func refusal(path, reason string) error {
	return fmt.Errorf("cannot write %s: %s; choose another name, or give --force to replace it", path, reason)
}

// claimFiles notes whose the files are that the export has written.
func (x *exporter) claimFiles() error {
	var own claim
	if x.edition != nil && len(x.edition.listings) > 0 {
		own = claim{Edition: x.edition.name, Mark: x.edition.mark()}
	}
	lines := map[string][]byte{}
	for _, path := range x.owners.written {
		folder, old, err := x.owners.of(path)
		if err != nil {
			return err
		}
		own.File = old.File
		if own != old {
			line, _ := json.Marshal(own) // Strings always encode.
			lines[folder] = append(append(lines[folder], '\n'), line...)
		}
	}
	for folder, text := range lines {
		file, err := os.OpenFile(filepath.Join(folder, ownersName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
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
