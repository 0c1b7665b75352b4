package sl

// An AppendBuffer collects items from many threads, in no particular order.
type AppendBuffer[T any] struct {
	Items Buffer[T]
	// Count's first element is how many there are. Clear it to start again.
	// It can be the start of an indirect draw's or dispatch's arguments.
	Count Buffer[uint32]
}

// Append adds an item, or reports false if Items is full.
func (b AppendBuffer[T]) Append(item T) bool {
	count := b.Count.At(0)
	capacity := uint32(b.Items.Len())
	i := AtomicAdd(count, 1)
	if i >= capacity {
		AtomicMin(count, capacity)
		return false
	}
	*b.Items.At(int(i)) = item
	return true
}

// Len returns the number of items that earlier dispatches have left.
func (b AppendBuffer[T]) Len() int { return int(*b.Count.At(0)) }
