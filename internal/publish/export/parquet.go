package export

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/schema"
)

const (
	// A row group is held in memory until it is full, and steps make a row a
	// hundred times as large.
	rowsPerGroup       = 100_000
	tracedRowsPerGroup = 5_000
	valuesPerWrite     = 16 << 10
)

// fastZstd packs as well as the default level does, since grids and ids hardly repeat.
var fastZstd = zstd.Codec{Level: zstd.SpeedFastest}

// An orderedGroup is a group whose fields keep their order. The library's own
// sorts them by name.
type orderedGroup struct {
	parquet.Group
	names []string
}

func newGroup() *orderedGroup { return &orderedGroup{Group: parquet.Group{}} }

func (g *orderedGroup) add(name string, node parquet.Node) *orderedGroup {
	g.Group[name], g.names = node, append(g.names, name)
	return g
}

func (g *orderedGroup) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int {
		return slices.Index(g.names, a.Name()) - slices.Index(g.names, b.Name())
	})
	return fields
}

func dictionaryIf(few bool, node parquet.Node) parquet.Node {
	if few {
		return parquet.Encoded(node, &parquet.RLEDictionary)
	}
	return node
}

func (c *column) parquetNode() parquet.Node {
	if c.steps != nil {
		return stepsNode(c.steps)
	}
	var node parquet.Node
	switch c.Kind {
	case schema.Int32:
		node = dictionaryIf(c.Few, parquet.Int(32))
	case schema.Int64:
		node = dictionaryIf(c.Few, parquet.Int(64))
	case schema.Score, schema.Real:
		node = dictionaryIf(c.Few, parquet.Leaf(parquet.DoubleType))
	case schema.Bool:
		node = parquet.Leaf(parquet.BooleanType)
	case schema.StepCounts:
		node = parquet.List(newGroup().
			add("technique", dictionaryIf(true, parquet.String())).
			add("count", dictionaryIf(true, parquet.Int(32))))
	default:
		node = dictionaryIf(c.Few, parquet.String())
	}
	if c.Nullable {
		return parquet.Optional(node)
	}
	return node
}

func stepsNode(fields []stepField) parquet.Node {
	step := newGroup()
	for _, field := range fields {
		switch {
		case field.number != nil:
			step.add(field.name, dictionaryIf(field.few, parquet.Leaf(parquet.DoubleType)))
		case field.text != nil:
			step.add(field.name, dictionaryIf(field.few, parquet.String()))
		default:
			step.add(field.name, parquet.List(parquet.String()))
		}
	}
	return parquet.List(step)
}

// A parquetSink lays each row out as Parquet stores it: the values of one leaf
// column after another, each with two levels. The repetition level is the depth
// of the list that the value continues, or 0 for a new row. The definition level
// counts the optional fields and lists above it that are present.
type parquetSink struct {
	writer  *parquet.GenericWriter[any]
	tap     *tap
	groups  []groupNote
	columns []column
	rows    []parquet.Row
	values  []parquet.Value // of those rows
	texts   []byte          // of those values
	leaf    int             // the column that put adds to
}

func openParquet(ctx context.Context, x *exporter, out *outputFile) (sink, error) {
	columns, err := x.findColumns(ctx)
	if err != nil {
		return nil, err
	}
	row := newGroup()
	for i := range columns {
		row.add(columns[i].Name, columns[i].parquetNode())
	}
	groupSize := int64(rowsPerGroup)
	if x.Trace.Board || x.Trace.Candidates || x.Trace.Sentences {
		groupSize = tracedRowsPerGroup
	}
	s := &parquetSink{columns: columns, tap: &tap{Writer: out, checksum: crc32.NewIEEE()}}
	s.writer = parquet.NewGenericWriter[any](s.tap,
		parquet.NewSchema("puzzle", row),
		parquet.Compression(&fastZstd),
		parquet.MaxRowsPerRowGroup(groupSize),
		parquet.WriteBufferSize(0), // The tap must see where each row group ends.
		parquet.KeyValueMetadata(parquetfile.VersionKey, formatVersion()),
	)
	return s, nil
}

func formatVersion() string { return strconv.Itoa(schema.Version) }

func (s *parquetSink) add(e *entry) error {
	start := len(s.values)
	s.leaf = 0
	for i := range s.columns {
		switch c := &s.columns[i]; {
		case c.steps != nil:
			for _, field := range c.steps {
				s.putStepField(e, field)
			}
		case c.Kind == schema.StepCounts:
			s.putCounts(c, c.value(e))
		default:
			s.putPlain(c, c.value(e))
		}
	}
	s.rows = append(s.rows, s.values[start:])
	if len(s.values) < valuesPerWrite {
		return nil
	}
	return s.flush()
}

func (s *parquetSink) put(v parquet.Value, repetition, definition int) {
	s.values = append(s.values, v.Level(repetition, definition, s.leaf))
}

// textValue returns a value that lasts until the next flush.
func (s *parquetSink) textValue(text string) parquet.Value {
	start := len(s.texts)
	s.texts = append(s.texts, text...)
	return parquet.ByteArrayValue(s.texts[start:])
}

// presence returns the definition level that a column's own field adds.
func presence(c *column, v schema.Value) int {
	if c.Nullable && !v.Null {
		return 1
	}
	return 0
}

func (s *parquetSink) putPlain(c *column, v schema.Value) {
	var value parquet.Value
	switch {
	case v.Null:
	case c.Kind == schema.Int32:
		value = parquet.Int32Value(int32(v.Int))
	case c.Kind == schema.Int64:
		value = parquet.Int64Value(v.Int)
	case c.Kind == schema.Score || c.Kind == schema.Real:
		value = parquet.DoubleValue(c.Float(v))
	case c.Kind == schema.Bool:
		value = parquet.BooleanValue(v.Int != 0)
	default:
		value = s.textValue(v.Text)
	}
	s.put(value, 0, presence(c, v))
	s.leaf++
}

func (s *parquetSink) putCounts(c *column, v schema.Value) {
	const usualTechniques = 16 // So many fit on the stack.
	techniques, counts := make([]parquet.Value, 0, usualTechniques), make([]parquet.Value, 0, usualTechniques)
	for technique, count := range schema.ParseCounts(v.Text) {
		techniques = append(techniques, s.textValue(technique))
		counts = append(counts, parquet.Int32Value(int32(count)))
	}
	for _, values := range [][]parquet.Value{techniques, counts} {
		if len(values) == 0 {
			s.put(parquet.NullValue(), 0, presence(c, v))
		}
		for i, value := range values {
			s.put(value, min(i, 1), presence(c, v)+1)
		}
		s.leaf++
	}
}

func (s *parquetSink) putStepField(e *entry, field stepField) {
	const inSteps, inList = 1, 2 // as levels of either kind
	if len(e.steps) == 0 {
		s.put(parquet.NullValue(), 0, 0)
	}
	for i := range e.steps {
		step, repetition := &e.steps[i], min(i, inSteps)
		switch {
		case field.number != nil:
			s.put(parquet.DoubleValue(field.number(step)), repetition, inSteps)
		case field.text != nil:
			s.put(s.textValue(field.text(step)), repetition, inSteps)
		default:
			items := field.list(step)
			if len(items) == 0 {
				s.put(parquet.NullValue(), repetition, inSteps)
			}
			for _, item := range items {
				s.put(s.textValue(item), repetition, inList)
				repetition = inList
			}
		}
	}
	s.leaf++
}

func (s *parquetSink) flush() error {
	_, err := s.writer.WriteRows(s.rows)
	s.rows, s.values, s.texts = s.rows[:0], s.values[:0], s.texts[:0]
	return err
}

func (s *parquetSink) finish(context.Context) error {
	if err := s.flush(); err != nil {
		return err
	}
	if s.groups != nil {
		notes, _ := json.Marshal(s.groups) // Numbers always encode.
		s.writer.SetKeyValueMetadata(groupsKey, string(notes))
	}
	return s.writer.Close()
}
