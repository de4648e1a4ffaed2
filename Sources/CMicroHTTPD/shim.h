// libmicrohttpd, with its variadic calls and macros wrapped for Swift.
#include <microhttpd.h>
#include <stdbool.h>
#include <string.h>

typedef void *(*mhd_request_line_callback)(void *, const char *, struct MHD_Connection *);

struct mhd_settings {
  /// -1 for a daemon that is handed its connections.
  int listening_socket;
  unsigned connection_limit;
  unsigned idle_seconds;
  size_t memory_per_connection;
  /// Both NULL for plain HTTP.
  const char *certificate_pem;
  const char *key_pem;
  void *context;
  mhd_request_line_callback on_request_line;
  MHD_AccessHandlerCallback on_request;
  MHD_RequestCompletedCallback on_completed;
  MHD_NotifyConnectionCallback on_connection;
};

static inline struct MHD_Daemon *mhd_start(struct mhd_settings settings) {
  unsigned flags = MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME;
  struct MHD_OptionItem tls[] = {
      {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)settings.certificate_pem},
      {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)settings.key_pem},
      {MHD_OPTION_END, 0, NULL},
  };
  struct MHD_OptionItem listening[] = {
      {MHD_OPTION_LISTEN_SOCKET, settings.listening_socket, NULL},
      {MHD_OPTION_END, 0, NULL},
  };
  if (settings.listening_socket < 0) flags |= MHD_USE_NO_LISTEN_SOCKET;
  if (settings.certificate_pem) flags |= MHD_USE_TLS;
  return MHD_start_daemon(flags, 0, NULL, NULL, settings.on_request, settings.context,
                          MHD_OPTION_ARRAY, settings.listening_socket < 0 ? listening + 1 : listening,
                          MHD_OPTION_CONNECTION_LIMIT, settings.connection_limit,
                          MHD_OPTION_CONNECTION_TIMEOUT, settings.idle_seconds,
                          MHD_OPTION_CONNECTION_MEMORY_LIMIT, settings.memory_per_connection,
                          MHD_OPTION_URI_LOG_CALLBACK, settings.on_request_line, settings.context,
                          MHD_OPTION_NOTIFY_COMPLETED, settings.on_completed, settings.context,
                          MHD_OPTION_NOTIFY_CONNECTION, settings.on_connection, settings.context,
                          MHD_OPTION_ARRAY, settings.certificate_pem ? tls : tls + 2,
                          MHD_OPTION_END);
}

static inline int mhd_socket(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static inline void *mhd_socket_context(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static inline size_t mhd_request_head_size(struct MHD_Connection *connection) {
  const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
  return info ? info->header_size : 0;
}

struct mhd_header_copy {
  unsigned char *text;
  size_t capacity, length;
  /// The connection's memory that goes to a record of each header and cookie, and to a copy of the cookies.
  size_t parsed_size;
};

static inline enum MHD_Result mhd_copy_header(void *context, enum MHD_ValueKind kind, const char *name,
                                              size_t name_size, const char *value, size_t value_size) {
  struct mhd_header_copy *copy = context;
  copy->parsed_size += 64 + (kind == MHD_COOKIE_KIND ? name_size + value_size + 3 : 0);
  if (kind == MHD_HEADER_KIND && value && copy->length + name_size + value_size + 2 <= copy->capacity) {
    unsigned char *end = (unsigned char *)stpcpy(stpcpy((char *)copy->text + copy->length, name) + 1, value) + 1;
    copy->length = end - copy->text;
  }
  return MHD_YES;
}

/// Writes each header's name and value, each ended by a zero byte.
static inline struct mhd_header_copy mhd_copy_headers(struct MHD_Connection *connection, unsigned char *text,
                                                      size_t capacity) {
  struct mhd_header_copy copy = {text, capacity, 0, 0};
  MHD_get_connection_values_n(connection, MHD_HEADER_KIND | MHD_COOKIE_KIND, mhd_copy_header, &copy);
  return copy;
}

/// Empties the query in the library's own buffer, once it has been copied. The library would parse it into the
/// connection's memory, and never answers a request whose parameters do not fit there.
static inline void mhd_hide_query(const char *target) {
  char *mark = target ? strchr(target, '?') : NULL;
  if (mark) mark[1] = 0;
}

static inline struct MHD_Response *mhd_borrowing_response(const void *body, size_t length) {
  return MHD_create_response_from_buffer_with_free_callback(length, (void *)body, NULL);
}

static inline ssize_t mhd_reader_failure(void) { return MHD_CONTENT_READER_END_WITH_ERROR; }

// Swift renames these enumerations' cases differently for each version of the header.
static inline enum MHD_Result mhd_result(bool goes_on) { return goes_on ? MHD_YES : MHD_NO; }
static inline bool mhd_was_written(enum MHD_RequestTerminationCode code) {
  return code == MHD_REQUEST_TERMINATED_COMPLETED_OK;
}
static inline bool mhd_is_opening(enum MHD_ConnectionNotificationCode code) {
  return code == MHD_CONNECTION_NOTIFY_STARTED;
}
