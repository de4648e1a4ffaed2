// Calls about processes that Swift cannot make itself, because they are variadic, are macros or fork.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/// Starts a program, and returns its id or minus an error number. Given descriptors for `output` and `errors`, it leads
/// a process group and reads `input`, or nothing. `posix_spawn` cannot set a limit for the child alone, and Swift cannot fork.
static inline int start_program(char *const *arguments, char **variables, int input, int output, int errors,
                                const struct rlimit *descriptors) {
  extern char **environ;
  int report[2], error = 0;
  if (pipe(report)) return -errno;
  fcntl(report[0], F_SETFD, FD_CLOEXEC);
  fcntl(report[1], F_SETFD, FD_CLOEXEC);
  pid_t child = fork();
  if (child == 0) {
    if (output >= 0) {
      setpgid(0, 0);
      dup2(input >= 0 ? input : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
      dup2(output, STDOUT_FILENO);
      dup2(errors, STDERR_FILENO);
    }
    if (descriptors) setrlimit(RLIMIT_NOFILE, descriptors);
    // The signals that the parent blocks or ignores must work as usual.
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, 0);
    environ = variables;
    execvp(arguments[0], arguments);
    error = errno;
    _exit(write(report[1], &error, sizeof error) < 0 ? 126 : 127);
  }
  if (child < 0) error = errno;
  close(report[1]);
  while (child > 0 && read(report[0], &error, sizeof error) < 0 && errno == EINTR) {}
  close(report[0]);
  if (child > 0 && error) waitpid(child, 0, 0);
  return error ? -error : child;
}

static inline int wait_status_exit_code(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : -1; }
static inline int wait_status_signal(int status) { return WIFSIGNALED(status) ? WTERMSIG(status) : 0; }

#ifdef __APPLE__
#include <libproc.h>
#endif

#ifdef __linux__
#include <sys/prctl.h>

static inline int become_subreaper(void) { return prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); }
#endif
