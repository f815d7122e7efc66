package terminal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// maxAnswer is the most bytes in a line of answer.
const maxAnswer = 64 << 10

// Interact lets a person choose puzzles from files by number, and shows each
// one solved. It ends without error on "no" or at the end of the answers. The
// faults of the files are reported first; a damaged puzzle keeps its number.
func Interact(ctx context.Context, files *puzzlefile.Input, answers io.Reader, out io.Writer) error {
	puzzles, err := load(ctx, files)
	if err != nil || len(puzzles) == 0 {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d := dialogue{ctx: ctx, out: out, answers: readLines(ctx, answers), echoes: Is(answers)}
	for {
		record, err := d.askPuzzle(puzzles)
		if err == nil {
			err = d.show(record)
		}
		if err == nil {
			err = d.askAgain()
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// An entry is a puzzle that can be asked for.
type entry struct {
	number int
	puzzle puzzle.Puzzle
	marks  *puzzlefile.Marks
	fault  *puzzlefile.Fault // why it could not be read
}

// load returns the puzzles with rising numbers, or none if none could be read.
// They have the numbers of a numbered file, unless those repeat.
func load(ctx context.Context, files *puzzlefile.Input) (puzzles []entry, err error) {
	readable, rising := false, true
	files.Variants, files.KeepMarks = true, true
	err = files.Records(ctx, func(r *puzzlefile.Record) error {
		if !r.IsPuzzle() {
			return nil
		}
		e := entry{number: r.Number, puzzle: r.Puzzle, marks: r.Marks}
		if !r.HasGrid {
			e.fault = r.Fault
		}
		readable = readable || r.HasGrid
		rising = rising && (len(puzzles) == 0 || puzzles[len(puzzles)-1].number < e.number)
		puzzles = append(puzzles, e)
		return nil
	})
	if !readable {
		return nil, err
	}
	for i := 0; !rising && i < len(puzzles); i++ {
		puzzles[i].number = i
	}
	return puzzles, err
}

type dialogue struct {
	ctx     context.Context
	out     io.Writer
	answers <-chan answer
	// echoes is set when the answers show on the screen, line ends and all.
	echoes bool
}

type answer struct {
	text string
	err  error
}

// readLines reads in a goroutine, so that Ctrl-C need not wait for a line.
func readLines(ctx context.Context, r io.Reader) <-chan answer {
	answers := make(chan answer)
	go func() {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, maxAnswer)
		for {
			a := answer{err: io.EOF}
			if lines.Scan() {
				a = answer{text: strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))}
			} else if err := lines.Err(); err != nil {
				a.err = fmt.Errorf("reading an answer of at most %d bytes: %w", maxAnswer, err)
			}
			select {
			case answers <- a:
			case <-ctx.Done():
				return
			}
		}
	}()
	return answers
}

// ask returns io.EOF at the end of the answers, or on "quit".
func (d *dialogue) ask(prompt string) (string, error) {
	if _, err := io.WriteString(d.out, prompt); err != nil {
		return "", err
	}
	var a answer
	select {
	case a = <-d.answers:
	case <-d.ctx.Done():
		a.err = d.ctx.Err()
	}
	if a.err != nil || !d.echoes {
		fmt.Fprintln(d.out)
	}
	text := strings.ToLower(a.text)
	if text == "q" || text == "quit" {
		return "", io.EOF
	}
	return text, a.err
}

func (d *dialogue) askPuzzle(puzzles []entry) (*entry, error) {
	first, last := puzzles[0].number, puzzles[len(puzzles)-1].number
	for {
		text, err := d.ask(fmt.Sprintf("Puzzle number (%d-%d): ", first, last))
		if err != nil {
			return nil, err
		}
		number, err := strconv.Atoi(text)
		i, found := slices.BinarySearchFunc(puzzles, number, func(e entry, number int) int {
			return cmp.Compare(e.number, number)
		})
		switch {
		case errors.Is(err, strconv.ErrSyntax):
			fmt.Fprintf(d.out, "That is not a number. Choose from %d to %d.\n", first, last)
		case number < first || number > last:
			fmt.Fprintf(d.out, "That is out of range. Choose from %d to %d.\n", first, last)
		case !found:
			fmt.Fprintf(d.out, "The file has no puzzle %d.\n", number)
		default:
			return &puzzles[i], nil
		}
	}
}

func (d *dialogue) show(e *entry) error {
	if e.fault != nil {
		_, err := fmt.Fprintf(d.out, "Puzzle %d could not be read: %v.\n", e.number, e.fault)
		return err
	}
	engine, err := solver.New(solver.Fastest)
	if err != nil {
		return err
	}
	result, err := engine.SolvePuzzle(d.ctx, e.puzzle, e.marks.Of(e.puzzle), 2)
	switch {
	case errors.Is(err, solver.ErrBudget):
		fmt.Fprintf(d.out, "Puzzle %d is not solved: %v.\n", e.number, err)
	case err != nil:
		return err
	case result.Count == 1:
		fmt.Fprintf(d.out, "Puzzle %d, solved:\n", e.number)
		return Draw(d.out, e.puzzle, &result.Solution)
	case result.Count > 1:
		fmt.Fprintf(d.out, "Puzzle %d has more than one solution.\n", e.number)
	case e.puzzle.Check() != nil:
		fmt.Fprintf(d.out, "Puzzle %d is unsolvable: it has no solution, with %v.\n", e.number, e.puzzle.Check())
	case e.marks != nil:
		fmt.Fprintf(d.out, "Puzzle %d is unsolvable: its pencil marks leave no solution.\n", e.number)
	default:
		fmt.Fprintf(d.out, "Puzzle %d is unsolvable: it has no solution.\n", e.number)
	}
	return Draw(d.out, e.puzzle, new(puzzle.Grid))
}

// askAgain returns io.EOF for a no.
func (d *dialogue) askAgain() error {
	for {
		switch text, err := d.ask("Solve another? (yes/no): "); {
		case err != nil, text == "y", text == "yes":
			return err
		case text == "n", text == "no":
			return io.EOF
		}
		fmt.Fprintln(d.out, "Please answer yes or no.")
	}
}
