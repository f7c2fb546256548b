#include "site/http/listener.h"

#include "base/file.h"
#include "base/pattern.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#define MAPPED_PREFIX "::ffff:"

typedef struct addrinfo AddressList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AddressList, freeaddrinfo)
typedef struct ifaddrs InterfaceList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InterfaceList, freeifaddrs)

static char *host_of(const char *address)
{
    const char *colon = strrchr(address, ':');
    char *host = g_strndup(address, colon ? colon - address : 0);
    return g_strstrip(g_strdelimit(host, "[]", ' '));
}

static AddressList *resolve(const char *address, GError **error)
{
    const char *colon = strrchr(address, ':');
    g_autofree char *host = host_of(address);
    AddressList wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    AddressList *found = NULL;
    if (!colon || !*host || !g_ascii_string_to_unsigned(colon + 1, 10, 0, 65535, NULL, NULL) ||
        getaddrinfo(host, colon + 1, &wanted, &found) != 0) {
        error_input(error, "--listen must be a host and a port, such as 0.0.0.0:8080, not \"%s\"",
                    address);
    }
    return found;
}

int listener_open(const char *address, GError **error)
{
    static const int YES = 1;
    g_autoptr(AddressList) found = resolve(address, error);
    if (!found) {
        return -1;
    }
    auto_fd fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &YES, sizeof YES) < 0 ||
        bind(fd, found->ai_addr, found->ai_addrlen) < 0 || listen(fd, SOMAXCONN) < 0) {
        error_input(error, "cannot listen on %s: %s; give another --listen", address,
                    g_strerror(errno));
        return -1;
    }
    return g_steal_fd(&fd);
}

char *listener_name_address(const struct sockaddr *address)
{
    char name[NI_MAXHOST] = "";
    socklen_t size =
        address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    getnameinfo(address, size, name, sizeof name, NULL, 0, NI_NUMERICHOST);
    bool is_mapped = g_str_has_prefix(name, MAPPED_PREFIX) && strchr(name, '.');
    return g_strdup(is_mapped ? name + strlen(MAPPED_PREFIX) : name);
}

char *listener_parse_address(const char *text)
{
    AddressList wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    g_autoptr(AddressList) found = NULL;
    if (getaddrinfo(text, NULL, &wanted, &found) != 0) {
        return NULL;
    }
    return listener_name_address(found->ai_addr);
}

bool listener_is_loopback(const char *address)
{
    return g_str_has_prefix(address, "127.") || strcmp(address, "::1") == 0;
}

/* An IPv4 address fits in it too, and has its port at the same place. */
static struct sockaddr_in6 bound_address(int socket)
{
    struct sockaddr_in6 address = {0};
    socklen_t size = sizeof address;
    getsockname(socket, (struct sockaddr *)&address, &size);
    return address;
}

unsigned listener_port(int socket)
{
    return ntohs(bound_address(socket).sin6_port);
}

static char *bound_address_text(int socket)
{
    struct sockaddr_in6 address = bound_address(socket);
    return listener_name_address((struct sockaddr *)&address);
}

bool listener_is_local(int socket)
{
    g_autofree char *name = bound_address_text(socket);
    return listener_is_loopback(name);
}

/* Those of the interfaces that it listens on. */
static GStrv list_addresses(int socket)
{
    g_autoptr(GStrvBuilder) addresses = g_strv_builder_new();
    g_autofree char *own = bound_address_text(socket);
    g_autoptr(InterfaceList) interfaces = NULL;
    bool is_everywhere = strcmp(own, "0.0.0.0") == 0 || strcmp(own, "::") == 0;
    if (is_everywhere) {
        getifaddrs(&interfaces);
    }
    for (const InterfaceList *each = interfaces; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            g_autofree char *address = listener_name_address(each->ifa_addr);
            g_strv_builder_add(addresses, address);
        }
    }
    g_strv_builder_add(addresses, is_everywhere ? "127.0.0.1" : own);
    return g_strv_builder_end(addresses);
}

GStrv listener_urls(int socket, const char *scheme)
{
    g_autoptr(GStrvBuilder) urls = g_strv_builder_new();
    g_auto(GStrv) addresses = list_addresses(socket);
    for (char **address = addresses; *address; address++) {
        g_autofree char *url = g_uri_join(G_URI_FLAGS_NONE, scheme, NULL, *address,
                                          (int)listener_port(socket), "", NULL, NULL);
        g_strv_builder_add(urls, url);
    }
    return g_strv_builder_end(urls);
}

GStrv listener_hosts(int socket, const char *address)
{
    g_autoptr(GStrvBuilder) hosts = g_strv_builder_new();
    g_auto(GStrv) addresses = list_addresses(socket);
    for (char **each = addresses; *each; each++) {
        g_strdelimit(*each, "%", '\0'); /* an IPv6 address may name its interface */
        g_strv_builder_add(hosts, *each);
    }
    g_autofree char *given = host_of(address);
    g_autofree char *multicast = g_strconcat(g_get_host_name(), ".local", NULL);
    const char *names[] = {"localhost", g_get_host_name(), multicast, given};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        if (pattern_matches("\\A(?=.*[a-zA-Z])[a-zA-Z\\d.-]{1,253}\\z", 0, names[index])) {
            g_strv_builder_add(hosts, names[index]);
        }
    }
    return g_strv_builder_end(hosts);
}
