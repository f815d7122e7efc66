package puzzlefile

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/lazy"
)

// maxWhole bounds what must be held in memory to be read: a part of a workbook, or
// an array in column order.
const maxWhole = 256 << 20

// numPyHeader is the Python literal at the start of a .npy file, whose keys are sorted.
var numPyHeader = lazy.Regexp(`'descr': *'([<>|=])([iufSU])(\d{1,4})', *` +
	`'fortran_order': *(True|False), *'shape': *\(([\d, ]*)\)`)

// An array is how the numbers or strings of a .npy file are laid out.
type array struct {
	kind      byte
	size      int // of an item, in bytes
	bigEndian bool
	shape     []int
	items     int // in one puzzle
	puzzles   int
}

// readNumPy reads an array whose last two axes are a grid, or whose last is all its
// cells, or an array of one-line puzzles.
func (r *reader) readNumPy(c *content) error {
	a, byColumn, err := readArrayHeader(c.in)
	if err != nil {
		return err
	}
	var whole []byte
	if byColumn {
		whole, err = io.ReadAll(&capped{r: c.in, left: maxWhole})
		if err == nil && len(whole) < a.puzzles*a.items*a.size {
			err = io.ErrUnexpectedEOF
		}
	}
	data, values := make([]byte, a.items*a.size), make([]string, a.items)
	for n := 0; err == nil && n < a.puzzles && r.going(); n++ {
		if byColumn {
			for i := range a.items {
				copy(data[i*a.size:], whole[a.columnOrder(n*a.items+i)*a.size:][:a.size])
			}
		} else if _, err := io.ReadFull(c.in, data); err != nil {
			return form.Faultf(form.Truncated, "the array is cut off after %d of its %d puzzles", n, a.puzzles)
		}
		for i := range values {
			values[i] = a.text(data[i*a.size:][:a.size])
		}
		if a.items == 1 {
			r.add(recordAt(n+1, r.mustField(values[0])))
		} else {
			f, _ := form.Values(values)
			r.add(recordAt(n+1, f))
		}
	}
	return err
}

func readArrayHeader(in *bufio.Reader) (a array, byColumn bool, err error) {
	const preamble, mostItems = 10, 1 << 40
	_, _ = in.Discard(preamble) // A header that is cut off does not match.
	line, _ := in.ReadSlice('\n')
	match := numPyHeader().FindStringSubmatch(string(line))
	if match == nil {
		return a, false, form.Faultf(form.UnsupportedFormat, "the NumPy array is damaged, or is not of numbers or strings")
	}
	a = array{kind: match[2][0], bigEndian: match[1] == ">", items: 1, puzzles: 1}
	a.size, _ = strconv.Atoi(match[3])
	isText, total := a.kind == 'S' || a.kind == 'U', 1.0
	for axis := range strings.FieldsFuncSeq(match[5], form.OneOf(", ")) {
		n, _ := strconv.Atoi(axis)
		a.shape, a.puzzles, total = append(a.shape, n), a.puzzles*n, total*float64(n)
	}
	switch n := len(a.shape); {
	case isText && a.size > 2:
	case n >= 2 && a.shape[n-1] == a.shape[n-2] && form.IsSide(a.shape[n-1]):
		a.items = a.shape[n-1] * a.shape[n-1]
	case n >= 1 && slices.ContainsFunc(form.Sides, func(side int) bool { return side*side == a.shape[n-1] }):
		a.items = a.shape[n-1]
	default:
		total = mostItems
	}
	if total >= mostItems || a.size == 0 || !isText && !slices.Contains([]int{1, 2, 4, 8}, a.size) {
		return a, false, form.Faultf(form.UnsupportedSize,
			"the array has the shape (%s) and the type %s%s: N x 81 or N x 9 x 9 numbers are needed",
			match[5], match[2], match[3])
	}
	if a.kind == 'U' {
		a.size *= 4
	}
	a.puzzles /= a.items
	return a, match[4] == "True", nil
}

// columnOrder returns where an item is stored if the first axis runs fastest.
func (a *array) columnOrder(item int) (at int) {
	for _, n := range slices.Backward(a.shape) {
		at, item = at*n+item%n, item/n
	}
	return at
}

func (a *array) text(item []byte) string {
	if a.kind == 'S' || a.kind == 'U' { // Cells are ASCII, so the other bytes of each character are 0.
		return strings.ReplaceAll(string(item), "\x00", "")
	}
	var padded [8]byte
	copy(padded[:], item)
	if a.bigEndian {
		slices.Reverse(padded[:a.size])
	}
	bits, unused := binary.LittleEndian.Uint64(padded[:]), 64-8*a.size
	number := math.Float64frombits(bits)
	switch {
	case a.kind != 'f':
		return strconv.FormatInt(int64(bits<<unused)>>unused, 10)
	case a.size == 2:
		number = Float16(uint16(bits))
	case a.size == 4:
		number = float64(math.Float32frombits(uint32(bits)))
	}
	return form.CellText(strconv.FormatFloat(number, 'g', -1, 64))
}

// Float16 returns the value of a half-precision float.
func Float16(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
