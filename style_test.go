package ninefold

import (
	"go/ast"
	"go/token"
	"testing"
)

// An assignment or a call in front of a condition is easy to overlook. The
// linter finds only the calls.
func TestInitialisersOnlyDeclare(t *testing.T) {
	positions := token.NewFileSet()
	for _, file := range sources(t, positions) {
		ast.Inspect(file, func(node ast.Node) bool {
			var initialiser ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				initialiser = statement.Init
			case *ast.SwitchStmt:
				initialiser = statement.Init
			}
			if initialiser == nil {
				return true
			}
			if assignment, ok := initialiser.(*ast.AssignStmt); !ok || assignment.Tok != token.DEFINE {
				t.Errorf("%s: put the initialiser on a line of its own", positions.Position(initialiser.Pos()))
			}
			return true
		})
	}
}
