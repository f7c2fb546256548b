// Package judge_runtime reads the parameters, calls the author's function and prints its result.
// A type is written as in judge.yaml.
package judge_runtime

import (
	"bufio"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"
	"unsafe"
)

const bufferBytes = 1 << 16
const shownFrames = 100

// Ordered is what min and max take.
type Ordered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~uintptr | ~float32 | ~float64 | ~string
}

var input = bufio.NewReaderSize(os.Stdin, bufferBytes)
var token []byte

// This runs before the author's own initial values, which may print.
var output = divertPrints()

// The function that is being called, for messages.
var called string

// Between the parts of one result. The result of a method is all on one line.
var lineBreak byte = '\n'

// The fields of a node: its value, and then its links.
var nodeFields = map[string][]string{
	"ListNode": {"Val", "Next"},
	"TreeNode": {"Val", "Left", "Right"},
}

func divertPrints() *bufio.Writer {
	descriptor, problem := syscall.Dup(1)
	if problem == nil {
		problem = syscall.Dup3(2, 1, 0)
	}
	if problem != nil {
		fail(problem.Error())
	}
	return bufio.NewWriterSize(os.NewFile(uintptr(descriptor), "output"), bufferBytes)
}

func fail(message string) {
	os.Stderr.WriteString(message + "\n")
	os.Exit(1)
}

func startToken() byte {
	for {
		letter, problem := input.ReadByte()
		if problem != nil {
			fail("the input ends before all the parameters are read")
		}
		if letter > ' ' {
			return letter
		}
	}
}

// The result is valid until the next call.
func readToken() []byte {
	token = token[:0]
	for letter := startToken(); letter > ' '; letter, _ = input.ReadByte() {
		token = append(token, letter)
	}
	return token
}

// As readToken, and without the quotes of a text or a char.
func readString(scalar string) []byte {
	if scalar == "string" {
		return readToken()
	}
	startToken()
	token = token[:0]
	for {
		letter, problem := input.ReadByte()
		if problem != nil || letter == '"' {
			return token
		}
		if letter == '\\' {
			letter, _ = input.ReadByte()
		}
		token = append(token, letter)
	}
}

func readWhole() int64 {
	return parseWhole(readToken())
}

func parseWhole(text []byte) int64 {
	var value int64
	for _, digit := range text {
		if digit >= '0' {
			value = 10*value + int64(digit-'0')
		}
	}
	if text[0] == '-' {
		return -value
	}
	return value
}

func setWhole(cell reflect.Value, value int64) {
	if cell.CanInt() {
		cell.SetInt(value)
	} else {
		cell.SetUint(uint64(value))
	}
}

// Where the fields of nodeFields are in a struct, which may be the author's own.
func findFields(node reflect.Type, kind string) []int {
	var places []int
	for _, name := range nodeFields[kind] {
		field, found := node.FieldByNameFunc(func(own string) bool {
			return strings.EqualFold(own, name)
		})
		if !found || len(field.Index) > 1 {
			fail(kind + " needs a field named " + name)
		}
		places = append(places, field.Index[0])
	}
	return places
}

// It can be set even if its name is in lower case.
func fieldOf(pointer reflect.Value, place int) reflect.Value {
	field := pointer.Elem().Field(place)
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

func readNodes(root reflect.Value, kind string) {
	fields := findFields(root.Type().Elem(), kind)
	unfilled := []reflect.Value{root}
	for left := readWhole(); left > 0; left-- {
		word := readToken()
		if string(word) != "null" {
			node := reflect.New(root.Type().Elem())
			setWhole(fieldOf(node, fields[0]), parseWhole(word))
			unfilled[0].Set(node)
			for _, link := range fields[1:] {
				unfilled = append(unfilled, fieldOf(node, link))
			}
		}
		if len(unfilled) > 0 {
			unfilled = unfilled[1:]
		}
	}
}

func readCell(cell reflect.Value, scalar string) {
	switch {
	case cell.Kind() == reflect.Pointer:
		readNodes(cell, scalar)
	case cell.Kind() == reflect.String:
		cell.SetString(string(readString(scalar)))
	case scalar == "string" || scalar == "text" || scalar == "char":
		setWhole(cell, int64(readString(scalar)[0]))
	case scalar == "bool":
		cell.SetBool(string(readToken()) == "true")
	case scalar == "double":
		value, _ := strconv.ParseFloat(string(readToken()), 64)
		cell.SetFloat(value)
	default:
		setWhole(cell, readWhole())
	}
}

func readCells(value reflect.Value, scalar string, sizes []int) {
	if len(sizes) == 0 {
		readCell(value, scalar)
		return
	}
	value.Set(reflect.MakeSlice(value.Type(), sizes[0], sizes[0]))
	for index := 0; index < sizes[0]; index++ {
		readCells(value.Index(index), scalar, sizes[1:])
	}
}

func read(declared reflect.Type, described string) reflect.Value {
	parts := strings.Split(described, "[")
	sizes := make([]int, len(parts)-1)
	for level, brackets := range parts[1:] {
		if brackets == "]" {
			sizes[level] = int(readWhole())
		} else {
			sizes[level], _ = strconv.Atoi(strings.TrimSuffix(brackets, "]"))
		}
	}
	value := reflect.New(declared).Elem()
	readCells(value, parts[0], sizes)
	return value
}

// The arguments of a call, after any that are given.
func readArguments(callee reflect.Value, types []string, given ...reflect.Value) []reflect.Value {
	for _, described := range types {
		given = append(given, read(callee.Type().In(len(given)), described))
	}
	return given
}

func appendQuoted(text []byte, cell reflect.Value) []byte {
	var letters []byte
	switch cell.Kind() {
	case reflect.String:
		letters = []byte(cell.String())
	case reflect.Uint8:
		letters = []byte{byte(cell.Uint())}
	default:
		letters = utf8.AppendRune(nil, rune(cell.Int()))
	}
	text = append(text, '"')
	for _, letter := range letters {
		switch {
		case letter == '"' || letter == '\\':
			text = append(text, '\\', letter)
		case letter == '\n':
			text = append(text, `\n`...)
		case letter < ' ':
			text = append(text, fmt.Sprintf(`\x%02x`, letter)...)
		default:
			text = append(text, letter)
		}
	}
	return append(text, '"')
}

func writeCell(cell reflect.Value, scalar string) {
	text := output.AvailableBuffer()
	switch {
	case scalar == "text" || scalar == "char":
		text = appendQuoted(text, cell)
	case scalar == "string":
		text = append(text, cell.String()...)
	case scalar == "bool":
		text = strconv.AppendBool(text, cell.Bool())
	case scalar == "double":
		text = strconv.AppendFloat(text, cell.Float(), 'g', -1, 64)
	case cell.CanInt():
		text = strconv.AppendInt(text, cell.Int(), 10)
	default:
		text = strconv.AppendUint(text, cell.Uint(), 10)
	}
	output.Write(text)
}

func writeRow(row reflect.Value, scalar string, separator byte) {
	for index := 0; index < row.Len(); index++ {
		output.WriteByte(separator)
		writeCell(row.Index(index), scalar)
		separator = ' '
	}
}

func writeGrid(grid reflect.Value, scalar string) {
	width := 0
	if grid.Len() > 0 {
		width = grid.Index(0).Len()
	}
	fmt.Fprint(output, grid.Len(), width)
	for index := 0; index < grid.Len(); index++ {
		if grid.Index(index).Len() != width {
			fail(called + " returned rows of different lengths")
		}
		writeRow(grid.Index(index), scalar, lineBreak)
	}
}

func writeRows(rows reflect.Value, scalar string) {
	output.WriteString(strconv.Itoa(rows.Len()))
	for index := 0; index < rows.Len(); index++ {
		output.WriteByte(lineBreak)
		output.WriteString(strconv.Itoa(rows.Index(index).Len()))
		writeRow(rows.Index(index), scalar, ' ')
	}
}

func writeNodes(root reflect.Value, kind string) {
	fields := findFields(root.Type().Elem(), kind)
	places := []reflect.Value{root}
	seen := map[uintptr]bool{}
	count := 0
	for index := 0; index < len(places); index++ {
		node := places[index]
		if node.IsNil() {
			continue
		}
		if seen[node.Pointer()] {
			output.WriteString("cycle")
			return
		}
		seen[node.Pointer()] = true
		for _, link := range fields[1:] {
			places = append(places, fieldOf(node, link))
		}
		count = index + 1
	}
	output.WriteString(strconv.Itoa(count))
	separator := lineBreak
	for _, node := range places[:count] {
		output.WriteByte(separator)
		separator = ' '
		if node.IsNil() {
			output.WriteString("null")
		} else {
			writeCell(fieldOf(node, fields[0]), "int")
		}
	}
}

func write(value reflect.Value, described string) {
	scalar := strings.TrimRight(described, "[*]")
	switch {
	case nodeFields[described] != nil:
		writeNodes(value, described)
	case strings.HasSuffix(described, "[*]"):
		writeRows(value, scalar)
	case strings.HasSuffix(described, "[][]"):
		writeGrid(value, scalar)
	case strings.HasSuffix(described, "[]"):
		output.WriteString(strconv.Itoa(value.Len()))
		writeRow(value, scalar, lineBreak)
	default:
		writeCell(value, scalar)
	}
	output.WriteByte('\n')
}

// As Go reports a panic, but with the author's frames alone.
func reportPanic() {
	cause := recover()
	fmt.Fprintf(os.Stderr, "panic: %v\n\n", cause)
	counters := make([]uintptr, shownFrames)
	frames := runtime.CallersFrames(counters[:runtime.Callers(0, counters)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		isAdded := strings.HasSuffix(frame.File, "judge_driver.go") || frame.File == "<autogenerated>"
		if strings.HasPrefix(frame.Function, "main.") && !isAdded {
			fmt.Fprintf(os.Stderr, "%s(...)\n\t%s:%d\n", frame.Function, frame.File, frame.Line)
		}
	}
	os.Exit(2)
}

func finish() {
	output.Flush()
	os.Exit(0)
}

// Call prints the function's result, or else the argument at changed if that is not -1.
func Call(function interface{}, name, parameters, result string, changed int) {
	defer reportPanic()
	called = name
	callable := reflect.ValueOf(function)
	arguments := readArguments(callable, strings.Fields(parameters))
	returned := callable.Call(arguments)
	if changed >= 0 {
		write(arguments[changed], result)
	} else {
		write(returned[0], result)
	}
	finish()
}

// A pointer to what the constructor makes.
func construct(constructor reflect.Value, parameters string) reflect.Value {
	made := constructor.Call(readArguments(constructor, strings.Fields(parameters)))[0]
	if made.Kind() == reflect.Pointer {
		return made
	}
	pointer := reflect.New(made.Type())
	pointer.Elem().Set(made)
	return pointer
}

// CallMethods makes an object, and prints the result of each call of the input. The list is as
// driver_list_methods gives it, and in its order the methods take a pointer to the object.
func CallMethods(constructor interface{}, parameters, list string, methods ...interface{}) {
	defer reportPanic()
	lineBreak = ' '
	words := map[string][]string{}
	functions := map[string]reflect.Value{}
	for index, line := range strings.Split(list, ";") {
		fields := strings.Fields(line)
		words[fields[0]] = fields[1:]
		functions[fields[0]] = reflect.ValueOf(methods[index])
	}
	object := construct(reflect.ValueOf(constructor), parameters)
	for left := readWhole(); left > 0; left-- {
		name := string(readToken())
		function, result, types := functions[name], words[name][1], words[name][2:]
		called = words[name][0]
		returned := function.Call(readArguments(function, types, object))
		if result == "void" {
			output.WriteString("null\n")
		} else {
			write(returned[0], result)
		}
	}
	finish()
}
