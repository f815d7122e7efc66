package puzzlefile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"example.com/ninefold/solver/grid"
)

func (s *Scanner) readStream(io.Reader) (empty bool) {
	empty = true
	for !s.stopped {
		line, ok := s.in.peekLine()
		if !ok {
			break
		}
		empty = false
		number := s.in.line
		s.in.takeLine(line)
		fields := bytes.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		g, err := grid.Parse(string(fields[0]))
		if err != nil {
			s.fault(number, faultf(Length, "%v", err))
			continue
		}
		s.plain = true
		s.puzzle(number, &g)
		s.plain = false
	}
	return empty
}

// unreadable drops the path from an error, since the record names the file.
func unreadable(err error) *Fault {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return faultf(Unreadable, "%v", err)
}
