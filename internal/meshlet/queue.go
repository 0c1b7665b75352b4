package meshlet

type queueEntry struct {
	cost  float64
	point int32
}

// A pointQueue is a binary min-heap. With container/heap, each entry would be allocated.
type pointQueue []queueEntry

func (q *pointQueue) push(entry queueEntry) {
	heap := append(*q, entry)
	i := len(heap) - 1
	for i > 0 && entry.cost < heap[(i-1)/2].cost {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = entry
	*q = heap
}

func (q *pointQueue) pop() queueEntry {
	heap := *q
	size := len(heap) - 1
	least, last := heap[0], heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if heap[child+1].cost < heap[child].cost {
			child++
		}
		if last.cost <= heap[child].cost {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = last
	*q = heap[:size]
	return least
}
