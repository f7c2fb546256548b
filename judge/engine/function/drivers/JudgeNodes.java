import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a list or a tree into its places, level by level, and back. The class of a node may be the
 * author's own. A kind is "ListNode" or "TreeNode".
 */
final class JudgeNodes {
    private JudgeNodes() {}

    static boolean isNode(String kind) {
        return kind.equals("ListNode") || kind.equals("TreeNode");
    }

    private static Field findField(Class<?> type, String name) throws NoSuchFieldException {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new NoSuchFieldException(type.getSimpleName() + " needs a field named " + name);
    }

    private static Field[] findLinks(Class<?> type, String kind) throws NoSuchFieldException {
        if (kind.equals("ListNode")) {
            return new Field[] {findField(type, "next")};
        }
        return new Field[] {findField(type, "left"), findField(type, "right")};
    }

    private static Constructor<?> findShortestConstructor(Class<?> type) {
        Constructor<?> shortest = null;
        for (Constructor<?> other : type.getDeclaredConstructors()) {
            if (shortest == null || other.getParameterCount() < shortest.getParameterCount()) {
                shortest = other;
            }
        }
        shortest.setAccessible(true);
        return shortest;
    }

    /** The constructor gets zeros and nulls, and the fields are set afterwards. */
    private static Object[] makeNodes(Class<?> type, Integer[] places)
            throws ReflectiveOperationException {
        Constructor<?> constructor = findShortestConstructor(type);
        Object[] blanks = new Object[constructor.getParameterCount()];
        for (int index = 0; index < blanks.length; index++) {
            Object array = Array.newInstance(constructor.getParameterTypes()[index], 1);
            blanks[index] = Array.get(array, 0);
        }
        Field value = findField(type, "val");
        Object[] nodes = new Object[places.length];
        for (int index = 0; index < places.length; index++) {
            if (places[index] != null) {
                nodes[index] = constructor.newInstance(blanks);
                value.set(nodes[index], places[index]);
            }
        }
        return nodes;
    }

    static Object link(Class<?> type, String kind, Integer[] places)
            throws ReflectiveOperationException {
        Object[] nodes = makeNodes(type, places);
        Field[] links = findLinks(type, kind);
        int child = 1;
        for (Object node : nodes) {
            for (Field link : links) {
                if (node != null && child < nodes.length) {
                    link.set(node, nodes[child++]);
                }
            }
        }
        return nodes.length > 0 ? nodes[0] : null;
    }

    /** The values, with null for a missing child but not at the end. Null if there is a cycle. */
    static List<Object> flatten(Object root, String kind) throws ReflectiveOperationException {
        List<Object> places = new ArrayList<>();
        if (root == null) {
            return places;
        }
        Field value = findField(root.getClass(), "val");
        Field[] links = findLinks(root.getClass(), kind);
        Map<Object, Object> seen = new IdentityHashMap<>();
        int count = 0;
        places.add(root);
        for (int index = 0; index < places.size(); index++) {
            Object node = places.get(index);
            if (node == null) {
                continue;
            }
            if (seen.put(node, node) != null) {
                return null;
            }
            for (Field link : links) {
                places.add(link.get(node));
            }
            places.set(index, value.get(node));
            count = index + 1;
        }
        return places.subList(0, count);
    }
}
