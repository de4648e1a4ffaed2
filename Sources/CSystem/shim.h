// Calls that Swift cannot make itself, because they are hidden, are variadic or are macros.
#include <iconv.h>

#ifdef __linux__
#include <malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/// In nanoseconds, and never too long: the kernel counts it in ticks, and rounds them up to milliseconds.
static inline long tcp_time_since_last_data(int socket) {
  struct tcp_info info;
  struct timespec tick;
  socklen_t size = sizeof info;
  if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) || clock_getres(CLOCK_MONOTONIC_COARSE, &tick)) return 0;
  long least = (info.tcpi_last_data_recv - 1L) * 1000000 - 2 * tick.tv_nsec;
  return least > 0 ? least : 0;
}

/// Glibc hides `accept4` behind `_GNU_SOURCE`.
static inline int accept_without_blocking(int listener) {
  return syscall(SYS_accept4, listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
}

static inline void limit_heaps(int count) { mallopt(M_ARENA_MAX, count); }
static inline void trim_heaps(void) { malloc_trim(0); }
#endif
