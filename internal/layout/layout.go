// Package layout says how a gpu.Array is stored: where each number lies in an element's 32-bit words, and where each
// of those words lies in the buffer. The host and the shader compiler both follow it.
package layout

// A Kind is an order of an array's words. The values are those of sl.Layout.
type Kind uint8

// The layouts. Structs are blocks of one element, and Columns are one block of all.
const (
	Structs Kind = iota + 1
	Columns
	Blocks
)

// BlockLength is the number of elements in a block. An array's capacity is a multiple of it, and a shader's binding
// starts at one, which suits every device's alignment.
const BlockLength = 256

// WordSize is the bytes in a word, and WordBits its bits.
const (
	WordSize = 4
	WordBits = 32
)

// Mask has the bits of an element's index that number it within its block.
func (k Kind) Mask() uint32 {
	return [...]uint32{Structs: 0, Columns: 1<<32 - 1, Blocks: BlockLength - 1}[k]
}

// Capacity returns the number of elements that an array of n has memory for.
func Capacity(n int) int { return alignUp(max(n, 1), BlockLength) }

func alignUp(n, align int) int { return (n + align - 1) / align * align }

// A Range is some consecutive elements of one array.
type Range struct {
	*Element
	Kind          Kind
	Capacity      int
	First, Length int
}

func (r Range) blockLength() int {
	return [...]int{Structs: 1, Columns: r.Capacity, Blocks: BlockLength}[r.Kind]
}

// offset returns the byte at which one word of an element lies. The index counts from the array's start.
func (r Range) offset(index, word int) int {
	block := r.blockLength()
	within := index % block
	return ((index-within)*r.Words + word*block + within) * WordSize
}

// Size returns the bytes that the elements are stored in.
func (r Range) Size() int { return r.Length * r.Words * WordSize }

// Binding returns the bytes of the buffer that a shader is given. They begin First % BlockLength elements early, and
// hold at least one of the range, which a thread reads after a failed bounds check.
func (r Range) Binding() (start, length int) {
	first := r.First
	if first == r.Capacity {
		first = 0
	}
	start = r.offset(first-first%BlockLength, 0)
	end := r.offset(first+max(r.Length, 1)-1, r.Words-1) + WordSize
	return start, end - start
}

// pieces splits the range into the end of a block, whole blocks, and the start of a block. Any can be empty.
func (r Range) pieces() (pieces [3]piece) {
	block := r.blockLength()
	head := min(alignUp(r.First, block)-r.First, r.Length)
	whole := (r.Length - head) / block * block
	tail := r.Length - head - whole
	return [3]piece{
		{first: 0, length: head, blockLength: head},
		{first: head, length: whole, blockLength: block},
		{first: head + whole, length: tail, blockLength: tail},
	}
}

// A piece is a part of a Range whose runs, put end to end, form blocks of one length.
type piece struct{ first, length, blockLength int }

// A Run is consecutive bytes of an array's buffer. A range's image is its runs put end to end, which is the form in
// which it is uploaded and downloaded.
type Run struct{ InBuffer, InImage, Length int }

// Runs visits the runs that hold a range, and nothing else.
func (r Range) Runs(visit func(Run)) {
	for _, p := range r.pieces() {
		inImage := p.first * r.Words * WordSize
		column := p.length * WordSize
		switch {
		case p.length == 0:
		case p.blockLength == r.blockLength():
			visit(Run{InBuffer: r.offset(r.First+p.first, 0), InImage: inImage, Length: r.Words * column})
		default:
			for word := range r.Words {
				visit(Run{InBuffer: r.offset(r.First+p.first, word), InImage: inImage + word*column, Length: column})
			}
		}
	}
}
