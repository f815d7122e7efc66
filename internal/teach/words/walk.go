package words

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
)

// A walk tells the nodes that follow from one assumption, a line for each link
// and its reason. If every node follows from the one before it, each line starts
// with "Then". Otherwise the lines are numbered, and cite those they follow from.
type walk struct {
	*teller
	nodes    catalog.Branch
	numbered bool
	branch   int // which case it is, from 1, or 0 if the chain has no cases
}

// An aside is an argument inside a chain, as far as it has been told.
type aside struct {
	branch int
	line   string
	then   []string
}

func (t *teller) walk(nodes catalog.Branch) *walk {
	if t.asides == nil {
		t.asides = map[string]*aside{}
	}
	w := &walk{teller: t, nodes: nodes}
	for i, n := range nodes[1:] {
		w.numbered = w.numbered || n.Reason == catalog.ByInner || !slices.Equal(n.Parents, []int{i})
	}
	return w
}

// lines tells the nodes from one index up to another, and draws them.
func (w *walk) lines(from, to int, drawing *draw.Drawing) (lines []string) {
	for i := from; i < to; i++ {
		n, role := w.nodes[i], draw.Off
		if n.True {
			role = draw.On
		}
		var frame draw.Drawing
		frame.Mark(role, n.Candidate)
		for _, parent := range n.Parents {
			frame.Join(w.nodes[parent].Candidate, n.Candidate, n.True)
		}
		told := w.node(i)
		w.frames[told[0]] = frame
		drawing.Add(&frame)
		lines = append(lines, told...)
	}
	return lines
}

func (w *walk) number(i int) string { return fmt.Sprint(w.label, i+1) }

func (w *walk) node(i int) []string {
	n := w.nodes[i]
	lead, cited := "Then ", ""
	if w.numbered {
		lead, cited = "["+w.number(i)+"] ", " ["+strings.Join(catalog.Map(n.Parents, w.number), ", ")+"]"
	}
	switch n.Reason {
	case catalog.Assumed:
		return []string{strings.TrimPrefix(lead, "Then ") + "Suppose that " + w.claim(n.Candidate, n.True) + "."}
	case catalog.ByInner:
		name, lines := w.inner(i)
		opening := lead + w.claim(n.Candidate, false) + ", by " + name + ", given" + cited
		if len(lines) == 0 {
			return []string{opening + "."}
		}
		return append([]string{opening + ":"}, indented(lines)...)
	default:
		reason := w.reason(n, w.nodes[n.Parents[0]].Candidate)
		return []string{lead + w.claim(n.Candidate, n.True) + ", as " + reason + cited + "."}
	}
}

// reason says why a node follows from its parents, of which from is the first.
func (t *teller) reason(n catalog.Inference, from catalog.Candidate) string {
	switch {
	case n.True && n.Reason == catalog.ByCell:
		return "it can only be " + t.digits(n.Cell)
	case n.True:
		return t.places(n.House, n.Digit.Set())
	case n.Reason == catalog.ByCell:
		return t.Sprintf("it is %v", from.Digit)
	case n.Reason == catalog.ByPeer:
		return "it " + t.Bond(n.Cell, from.Cell)
	default:
		return t.Sprintf("it shares %v with %v", n.House, from.Cell)
	}
}

// lineNumbers matches what in an argument depends on where it stands.
var lineNumbers = lazy.Regexp(`\[.*?\]|line [\d.]+`)

// inner tells the step behind node i, in the position that its parents leave.
// Of an argument that was given before, in any case, it tells only what is new.
func (w *walk) inner(i int) (name string, lines []string) {
	n := w.nodes[i]
	p, s := w.nodes.Within(w.p, i)
	if !s.Places() {
		s.Eliminations = []catalog.Candidate{n.Candidate}
	}
	t := newTeller(p, s)
	t.label = w.number(i) + "."
	t.argue()
	w.cited.Include(&t.cited)
	if s.Places() {
		t.then("So %s.", t.claim(s.Placement, true))
	}
	key := lineNumbers().ReplaceAllString(strings.Join(t.Why, "\n"), "")
	first := w.asides[key]
	if first == nil {
		w.asides[key] = &aside{branch: w.branch, line: w.number(i), then: t.Then}
		return "the argument below (" + inSentence(t.Name) + ")", append(t.Why, t.Then...)
	}
	name = "the same argument as line " + first.line
	if first.branch != w.branch {
		name += fmt.Sprint(" of case ", first.branch)
	}
	return name, catalog.Filter(t.Then, func(line string) bool { return !slices.Contains(first.then, line) })
}

// inSentence returns a name as it stands inside a sentence.
func inSentence(name string) string {
	if strings.HasPrefix(name, "Nishio") || name[1] < 'a' {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

func indented(lines []string) []string {
	return catalog.Map(lines, func(line string) string { return Indent + line })
}

// merged returns two branches from one assumption as one, with no node twice,
// and the indexes of their two ends.
func merged(a, b catalog.Branch) (nodes catalog.Branch, ends [2]int) {
	nodes = slices.Clone(a)
	moved := make([]int, len(b))
	for i, n := range b {
		same := func(m catalog.Inference) bool { return m.Candidate == n.Candidate && m.True == n.True }
		moved[i] = slices.IndexFunc(a, same)
		if moved[i] < 0 {
			moved[i] = len(nodes)
			nodes = append(nodes, renumbered(n, func(parent int) int { return moved[parent] }))
		}
	}
	return nodes, [2]int{len(a) - 1, moved[len(b)-1]}
}

func renumbered(n catalog.Inference, move func(int) int) catalog.Inference {
	n.Parents = catalog.Map(n.Parents, move)
	slices.Sort(n.Parents)
	return n
}

// beheaded returns the nodes without their true assumption. What it rules out
// comes first, as so many assumptions; their number is the second result.
func beheaded(nodes catalog.Branch) (rest catalog.Branch, assumptions int) {
	moved := make([]int, len(nodes))
	for i, n := range nodes {
		if slices.Equal(n.Parents, []int{0}) {
			moved[i] = len(rest)
			rest = append(rest, catalog.Inference{Candidate: n.Candidate})
		}
	}
	assumptions = len(rest)
	for i, n := range nodes {
		if i > 0 && !slices.Equal(n.Parents, []int{0}) {
			moved[i] = len(rest)
			rest = append(rest, renumbered(n, func(parent int) int { return moved[parent] }))
		}
	}
	return rest, assumptions
}
