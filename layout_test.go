package ninefold

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "example.com/ninefold"

// layers lists the folders from the bottom up. A package may import those of
// its own folder and of lower layers. The longest folder that matches counts.
var layers = [][]string{
	{"internal/support", "solver/grid"},
	{"solver/puzzle"},
	{"internal/engine"},
	{"solver", "internal/puzzlefile"},
	{"rating"},
	{"internal/teach"},
	{"internal/order"},
	{"internal/search", "internal/storage"},
	{"internal/publish"},
	{"corpus", "pipeline", "."},
	{"internal/report"},
	{"internal/play", "internal/bench"},
	{"cmd", "dashboards", "packaging"},
}

// place returns the folder of layers that a package is in, and its layer.
func place(pkg string) (folder string, layer int) {
	for folder = pkg; ; folder = path.Dir(folder) {
		for layer, folders := range layers {
			if slices.Contains(folders, folder) {
				return folder, layer
			}
		}
	}
}

// sources parses the Go files of the repository, by path.
func sources(t *testing.T, positions *token.FileSet) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()):
			return filepath.SkipDir
		case !strings.HasSuffix(name, ".go"):
			return nil
		}
		files[filepath.ToSlash(name)], err = parser.ParseFile(positions, name, nil, parser.ParseComments)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestImportsRunOneWay(t *testing.T) {
	for name, file := range sources(t, token.NewFileSet()) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		folder, layer := place(path.Dir(name))
		if folder == "." && path.Dir(name) != "." {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if strings.HasPrefix(imported, "github.com/urfave/cli") && folder != "cmd" {
				t.Errorf("%s imports urfave/cli, which is for cmd alone", name)
			}
			if imported != module && !strings.HasPrefix(imported, module+"/") {
				continue
			}
			otherFolder, otherLayer := place(path.Clean("." + strings.TrimPrefix(imported, module)))
			if otherFolder != folder && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not below it", name, imported)
			}
		}
	}
}

func TestInternalFoldersSayWhatTheyOwn(t *testing.T) {
	folders, err := os.ReadDir("internal")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]bool{}
	for name, file := range sources(t, token.NewFileSet()) {
		if file.Doc != nil {
			documented[path.Dir(name)] = true
		}
	}
	for _, folder := range folders {
		if !documented["internal/"+folder.Name()] {
			t.Errorf("internal/%s has no doc comment", folder.Name())
		}
	}
}
