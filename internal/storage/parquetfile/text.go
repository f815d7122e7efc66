package parquetfile

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"example.com/ninefold/internal/puzzlefile"
)

// textOf returns the function that spells out the values of a type.
func textOf(t parquet.Type) func(parquet.Value) string {
	if t.LogicalType() == nil {
		return plainText
	}
	switch logical := t.LogicalType().Value.(type) {
	case *format.StringType:
		return func(v parquet.Value) string { return string(v.ByteArray()) }
	case *format.Float16Type:
		return float16Text
	case *format.DateType:
		return dateText
	case *format.TimeType:
		return func(v parquet.Value) string {
			return time.Time{}.Add(time.Duration(v.Int64()) * logical.Unit.Value.Duration()).Format("15:04:05.999999999")
		}
	case *format.TimestampType:
		return func(v parquet.Value) string { return timestampText(v.Int64(), logical) }
	case *format.DecimalType:
		return func(v parquet.Value) string { return decimalText(v, int(logical.Scale)) }
	case *format.IntType:
		if !logical.IsSigned {
			return unsignedText
		}
	}
	return plainText
}

func plainText(v parquet.Value) string {
	switch v.Kind() {
	case parquet.Float:
		return floatText(float64(v.Float()), 32)
	case parquet.Double:
		return floatText(v.Double(), 64)
	case parquet.Int96: // Spark's and Impala's timestamp: nanoseconds, and a Julian day
		const unixEpochDay = 2440588
		words := v.Int96()
		return time.Unix(0, words.Int64()).UTC().AddDate(0, 0, int(words[2])-unixEpochDay).Format(localTime)
	case parquet.ByteArray, parquet.FixedLenByteArray:
		if !utf8.Valid(v.ByteArray()) {
			return hex.EncodeToString(v.ByteArray())
		}
		return string(v.ByteArray())
	default:
		return v.String()
	}
}

// floatText takes NaN for a missing value, as pandas does.
func floatText(x float64, bits int) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'f', -1, bits)
}

// localTime is the layout of a timestamp that has no zone.
const localTime = "2006-01-02T15:04:05.999999999"

// float16Text gives the fewest digits that stand for a half-precision float.
func float16Text(v parquet.Value) string {
	bits := binary.LittleEndian.Uint16(v.ByteArray())
	exact, below, above := puzzlefile.Float16(bits), puzzlefile.Float16(bits-1), puzzlefile.Float16(bits+1)
	for digits := 1; digits <= 5 && exact != math.Trunc(exact); digits++ {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 64)
		if off := math.Abs(short - exact); off < math.Abs(short-below) && off < math.Abs(short-above) {
			return strconv.FormatFloat(short, 'f', -1, 64)
		}
	}
	return floatText(exact, 64)
}

func unsignedText(v parquet.Value) string {
	if v.Kind() == parquet.Int32 {
		return strconv.FormatUint(uint64(v.Uint32()), 10)
	}
	return strconv.FormatUint(v.Uint64(), 10)
}

func dateText(days parquet.Value) string {
	return time.Unix(0, 0).UTC().AddDate(0, 0, int(days.Int32())).Format(time.DateOnly)
}

func timestampText(ticks int64, t *format.TimestampType) string {
	tick := int64(t.Unit.Value.Duration())
	perSecond := int64(time.Second) / tick
	moment := time.Unix(ticks/perSecond, ticks%perSecond*tick).UTC()
	if t.IsAdjustedToUTC {
		return moment.Format(time.RFC3339Nano)
	}
	return moment.Format(localTime)
}

// maxDecimalBytes and maxDecimalScale are those of Arrow's widest decimal.
const maxDecimalBytes, maxDecimalScale = 32, 76

func decimalText(v parquet.Value, scale int) string {
	unscaled := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		unscaled.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		unscaled.SetInt64(v.Int64())
	default:
		// The bytes are big-endian two's complement.
		bytes := v.ByteArray()
		if len(bytes) > maxDecimalBytes {
			return plainText(v)
		}
		unscaled.SetBytes(bytes)
		if len(bytes) > 0 && int8(bytes[0]) < 0 {
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
		}
	}
	if scale < 0 || scale > maxDecimalScale {
		return unscaled.String() + "e" + strconv.Itoa(-scale)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return new(big.Rat).SetFrac(unscaled, unit).FloatString(scale)
}
