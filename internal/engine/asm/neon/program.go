package neon

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// A register is a virtual vector register. The zero register is none.
type register int

// An instruction is one line of assembly, whose vector registers are yet to be
// chosen.
type instruction struct {
	result register
	inputs []register
	// overwrites says that the result goes where the first input is.
	overwrites bool
	// text takes the numbers of the real registers: the result's, then the inputs'.
	text func(numbers []any) string
}

// A function collects instructions, and then gives them registers. Its code runs
// straight through, but for loops and for jumps to its end.
type function struct {
	code      []instruction
	registers register
	lastUse   map[register]int // the index of the last instruction that needs each
	pool      *pool
}

func newFunction(constants *pool) *function {
	return &function{lastUse: map[register]int{}, pool: constants}
}

func (f *function) fresh() register {
	f.registers++
	return f.registers
}

func (f *function) add(in instruction) register {
	f.lastUse[in.result] = len(f.code)
	for _, input := range in.inputs {
		f.lastUse[input] = len(f.code)
	}
	f.code = append(f.code, in)
	return in.result
}

// format makes the text of an instruction from a pattern, in which %[1]d is the
// result, %[2]d the first input, and so on.
func format(pattern string) func([]any) string {
	return func(numbers []any) string { return "\t" + fmt.Sprintf(pattern, numbers...) }
}

// emit adds an instruction that gives a new value.
func (f *function) emit(pattern string, inputs ...register) register {
	return f.add(instruction{result: f.fresh(), inputs: inputs, text: format(pattern)})
}

// emitOver is emit for an instruction that overwrites its first input.
func (f *function) emitOver(pattern string, inputs ...register) register {
	return f.add(instruction{result: f.fresh(), inputs: inputs, overwrites: true, text: format(pattern)})
}

// use adds an instruction that gives no new value.
func (f *function) use(pattern string, inputs ...register) {
	f.add(instruction{inputs: inputs, text: format(pattern)})
}

// line adds text that names no virtual register.
func (f *function) line(pattern string, args ...any) {
	text := fmt.Sprintf(pattern, args...)
	f.add(instruction{text: func([]any) string { return text }})
}

// loop keeps what body takes from the code before it until the end of the loop.
func (f *function) loop(body func()) {
	before, start := f.registers, len(f.code)
	body()
	for r := register(1); r <= before; r++ {
		if f.lastUse[r] >= start {
			f.lastUse[r] = len(f.code) - 1
		}
	}
}

// write chooses the registers, and writes the code.
func (f *function) write(out *bytes.Buffer) {
	var holding [32]register
	find := func(r register) int {
		number := slices.Index(holding[:], r)
		if number < 0 {
			panic("out of vector registers")
		}
		return number
	}
	release := func(at int) {
		for number, r := range holding {
			if f.lastUse[r] <= at {
				holding[number] = 0
			}
		}
	}
	for at, in := range f.code {
		numbers := []any{0}
		for _, input := range in.inputs {
			numbers = append(numbers, find(input))
		}
		switch {
		case in.result == 0:
		case !in.overwrites:
			release(at)
			numbers[0] = find(0)
		case f.lastUse[in.inputs[0]] == at:
			numbers[0] = numbers[1]
		default: // the first input is needed again, so work on a copy
			numbers[0] = find(0)
			fmt.Fprintf(out, "\tVMOV V%d.B16, V%d.B16\n", numbers[1], numbers[0])
		}
		if in.result != 0 {
			holding[numbers[0].(int)] = in.result
		}
		release(at)
		fmt.Fprintln(out, in.text(numbers))
	}
}

// A pool holds the constants of a file, sixteen bytes each.
type pool struct{ constants [][16]byte }

// offset returns the place of a constant, which it adds if it is new.
func (p *pool) offset(constant [16]byte) int {
	if !slices.Contains(p.constants, constant) {
		p.constants = append(p.constants, constant)
	}
	return 16 * slices.Index(p.constants, constant)
}

func (p *pool) write(out *bytes.Buffer) {
	for i, constant := range p.constants {
		for half := 0; half < 16; half += 8 {
			fmt.Fprintf(out, "DATA constants<>+%d(SB)/8, $0x%016x\n", 16*i+half, binary.LittleEndian.Uint64(constant[half:]))
		}
	}
	fmt.Fprintf(out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 16*len(p.constants))
}

// The general registers that every function uses alike.
const (
	stateBase = "R0"
	poolBase  = "R1"
)

func (f *function) begin(name string, argumentSize int) {
	f.line("TEXT ·%s(SB), NOSPLIT, $0-%d", name, argumentSize)
	f.line("\tMOVD $constants<>(SB), %s", poolBase)
}

func (f *function) loadAt(base string, offset int) register {
	return f.emit(fmt.Sprintf("FMOVQ %d(%s), F%%[1]d", offset, base))
}

func (f *function) storeAt(a register, base string, offset int) {
	f.use(fmt.Sprintf("FMOVQ F%%[2]d, %d(%s)", offset, base), a)
}

// table loads a constant.
func (f *function) table(byteAt func(i int) byte) register {
	var constant [16]byte
	for i := range constant {
		constant[i] = byteAt(i)
	}
	return f.loadAt(poolBase, f.pool.offset(constant))
}

// The ways to see a register.
const (
	asBytes  = "B16"
	asHalves = "H8"
	asWords  = "S4"
)

// apply emits an instruction of the form "op b, a, result".
func (f *function) apply(op, shape string, a, b register) register {
	return f.emit(fmt.Sprintf("%[1]s V%%[3]d.%[2]s, V%%[2]d.%[2]s, V%%[1]d.%[2]s", op, shape), a, b)
}

// applyEncoded is apply for an instruction that Go's assembler lacks.
func (f *function) applyEncoded(op, shape string, opcode uint32, a, b register) register {
	return f.add(instruction{result: f.fresh(), inputs: []register{a, b}, text: func(numbers []any) string {
		d, n, m := numbers[0].(int), numbers[1].(int), numbers[2].(int)
		word := opcode | uint32(m<<16|n<<5|d)
		return fmt.Sprintf("\tWORD $0x%08x // %s V%d.%s, V%[5]d.%[4]s, V%[6]d.%[4]s", word, op, m, shape, n, d)
	}})
}

// insert returns the bits of mask from a, and the rest from into.
func (f *function) insert(into, a, mask register) register {
	return f.emitOver("VBIT V%[4]d.B16, V%[3]d.B16, V%[1]d.B16", into, a, mask)
}

// selectBy is insert for a mask that is not needed again.
func (f *function) selectBy(mask, ones, zeros register) register {
	return f.emitOver("VBSL V%[4]d.B16, V%[3]d.B16, V%[1]d.B16", mask, ones, zeros)
}
