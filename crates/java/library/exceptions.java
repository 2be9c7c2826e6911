package java.lang;

class Throwable implements Serializable {
    private String message;
    private Throwable cause;
    private Throwable[] suppressed;
    private boolean isAlone;
    Throwable() {}
    Throwable(String message) { this.message = message; }
    Throwable(String message, Throwable cause) { $init(message, cause); }
    Throwable(Throwable cause) { $init(cause); }
    private void $init(Throwable cause) { $init(cause == null ? null : cause.toString(), cause); }
    private void $init(String message, Throwable cause) { this.message = message; this.cause = cause; }
    String getMessage() { return message; }
    String getLocalizedMessage() { return getMessage(); }
    Throwable getCause() { return cause; }
    void printStackTrace() {}
    void printStackTrace(PrintStream stream) {
        if (stream.target != null) throw $Support.unsupported("Throwable.printStackTrace");
        $Support.unspecified();
        stream.println(this);
    }
    Throwable fillInStackTrace() { return this; }
    Throwable[] getSuppressed() { return suppressed == null ? new Throwable[0] : suppressed.clone(); }

    Throwable initCause(Throwable cause) {
        if (this.cause != null || cause == this) throw $Support.unsupported("Throwable.initCause");
        this.cause = cause;
        return this;
    }

    void addSuppressed(Throwable other) {
        if (other == this) throw new IllegalArgumentException("Self-suppression not permitted", other);
        if (isAlone) return;
        suppressed = Arrays.copyOf(getSuppressed(), getSuppressed().length + 1);
        suppressed[suppressed.length - 1] = $Support.nonNull(other);
    }

    String toString() {
        // To print an exception is not to ask for its message.
        int read = $Support.jvmMessagesRead;
        String text = getLocalizedMessage();
        $Support.jvmMessagesRead = read;
        return text == null ? getClass().getName() : getClass().getName() + ": " + text;
    }
}

class AssertionError extends Error {
    AssertionError() {}
    AssertionError(Object detail) { $init(String.valueOf(detail), detail instanceof Throwable cause ? cause : null); }
    AssertionError(String message, Throwable cause) { $init(message, cause); }
}

//each Exception:Throwable Error:Throwable RuntimeException:Exception
class #t extends #W {
    #t() {}
    #t(String message) { this.message = message; }
    #t(String message, Throwable cause) { $init(message, cause); }
    #t(Throwable cause) { $init(cause); }
    protected #t(String message, Throwable cause, boolean suppresses, boolean hasTrace) { $init(message, cause); isAlone = !suppresses; }
}
//end

// Others that can have a cause.
//each IllegalArgumentException:RuntimeException IllegalStateException:RuntimeException
//     UnsupportedOperationException:RuntimeException SecurityException:RuntimeException
//     ReflectiveOperationException:Exception
class #t extends #W {
    #t() {}
    #t(String message) { this.message = message; }
    #t(String message, Throwable cause) { $init(message, cause); }
    #t(Throwable cause) { $init(cause); }
}
//end

// The machine throws these without running a constructor, and a JVM has its own words for them.
//each NullPointerException ClassCastException
class #t extends RuntimeException {
    private boolean isWritten = true;
    #t() {}
    #t(String message) { this.message = message; }
    String getMessage() {
        if (!isWritten) {
            $Support.unspecified();
            $Support.jvmMessagesRead++;
        }
        return message;
    }
}
//end

//each ArithmeticException:RuntimeException ArrayStoreException:RuntimeException
//     NegativeArraySizeException:RuntimeException IllegalMonitorStateException:RuntimeException
//     NumberFormatException:IllegalArgumentException CloneNotSupportedException:Exception
//     InterruptedException:Exception IllegalAccessException:ReflectiveOperationException
//     ClassNotFoundException:ReflectiveOperationException NoSuchMethodException:ReflectiveOperationException
//     NoSuchFieldException:ReflectiveOperationException InstantiationException:ReflectiveOperationException
//     VirtualMachineError:Error StackOverflowError:VirtualMachineError OutOfMemoryError:VirtualMachineError
//     InternalError:VirtualMachineError LinkageError:Error NoClassDefFoundError:LinkageError
//     ExceptionInInitializerError:LinkageError IllegalAccessError:LinkageError
class #t extends #W {
    #t() {}
    #t(String message) { this.message = message; }
}
//end

class IndexOutOfBoundsException extends RuntimeException {
    IndexOutOfBoundsException() {}
    IndexOutOfBoundsException(String message) { this.message = message; }
    IndexOutOfBoundsException(int index) { message = "Index out of range: " + index; }
}

//each Array String
class #tIndexOutOfBoundsException extends IndexOutOfBoundsException {
    #tIndexOutOfBoundsException() {}
    #tIndexOutOfBoundsException(String message) { this.message = message; }
    #tIndexOutOfBoundsException(int index) { message = "#t index out of range: " + index; }
}
//end

package java.util;

//each NoSuchElementException:RuntimeException ConcurrentModificationException:RuntimeException
//     InputMismatchException:NoSuchElementException EmptyStackException:RuntimeException
//     IllegalFormatException:IllegalArgumentException IllegalFormatConversionException:IllegalFormatException
//     MissingFormatArgumentException:IllegalFormatException
//     IllegalFormatCodePointException:IllegalFormatException
class #t extends #W {
    #t() {}
    #t(String message) { this.message = message; }
}
//end

package java.io;

class IOException extends Exception {
    IOException() {}
    IOException(String message) { this.message = message; }
    IOException(String message, Throwable cause) { $init(message, cause); }
    IOException(Throwable cause) { $init(cause); }
}

class UncheckedIOException extends RuntimeException {
    UncheckedIOException(IOException cause) { $init($Support.nonNull(cause)); }
    UncheckedIOException(String message, IOException cause) { $init(message, $Support.nonNull(cause)); }
    IOException getCause() { return (IOException) cause; }
}

//each FileNotFoundException UnsupportedEncodingException EOFException
class #t extends IOException {
    #t() {}
    #t(String message) { this.message = message; }
}
//end

package java.text;

class ParseException extends Exception {
    private int offset;
    ParseException(String message, int offset) { this.message = message; this.offset = offset; }
    int getErrorOffset() { return offset; }
}

package java.security;

class InvalidParameterException extends IllegalArgumentException {
    InvalidParameterException() {}
    InvalidParameterException(String message) { this.message = message; }
}
