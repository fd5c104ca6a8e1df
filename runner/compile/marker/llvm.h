/* llvm.h: the part of LLVM's stable C API that culab-ptx uses.
 *
 * The library is the one that the user's clang runs on, whatever its version, so it is loaded at run time.
 */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct LLVMOpaqueAttributeRef *Attribute;
typedef struct LLVMOpaqueBasicBlock *Block;
typedef struct LLVMOpaqueBuilder *Builder;
typedef struct LLVMOpaqueContext *Context;
typedef struct LLVMOpaqueError *Failure;
typedef struct LLVMOpaqueMemoryBuffer *Buffer;
typedef struct LLVMOpaqueMetadata *Metadata;
typedef struct LLVMOpaqueModule *Module;
typedef struct LLVMOpaquePassBuilderOptions *PassOptions;
typedef struct LLVMOpaqueTargetData *Layout;
typedef struct LLVMOpaqueTargetMachine *TargetMachine;
typedef struct LLVMOpaqueType *Type;
typedef struct LLVMOpaqueUse *Use;
typedef struct LLVMOpaqueValue *Value;
typedef struct LLVMTarget *Target;

enum opcode {
    OP_MUL = 12,
    OP_UDIV = 14,
    OP_SDIV = 15,
    OP_UREM = 17,
    OP_SREM = 18,
    OP_SHL = 20,
    OP_LSHR = 21,
    OP_OR = 24,
    OP_ALLOCA = 26,
    OP_LOAD = 27,
    OP_STORE = 28,
    OP_GEP = 29,
    OP_FPTOUI = 33,
    OP_FPTOSI = 34,
    OP_UITOFP = 35,
    OP_SITOFP = 36,
    OP_BITCAST = 41,
    OP_ICMP = 42,
    OP_CALL = 45,
    OP_ADDRSPACECAST = 60,
};

enum type_kind {
    TYPE_FLOAT = 2,
    TYPE_DOUBLE = 3,
    TYPE_INTEGER = 8,
    TYPE_STRUCT = 10,
    TYPE_ARRAY = 11,
    TYPE_POINTER = 12,
};

enum {
    ATTRIBUTE_OF_FUNCTION = -1,
    CALLING_CONVENTION_KERNEL = 71,
    LINKAGE_EXTERNAL = 0,
    LINKAGE_INTERNAL = 8,
    PREDICATE_ULT = 36,
    SPACE_SHARED = 3,
    SPACE_CONSTANT = 4,
};

#define LLVM_FUNCTIONS(X)                                                                                    \
    X(unsigned long long, LLVMABISizeOfType, (Layout, Type))                                                 \
    X(void, LLVMAddAttributeAtIndex, (Value, unsigned, Attribute))                                           \
    X(Value, LLVMAddFunction, (Module, const char *, Type))                                                  \
    X(Type, LLVMArrayType, (Type, unsigned))                                                                 \
    X(Value, LLVMBasicBlockAsValue, (Block))                                                                 \
    X(Value, LLVMBuildAlloca, (Builder, Type, const char *))                                                 \
    X(Value, LLVMBuildBinOp, (Builder, int, Value, Value, const char *))                                     \
    X(Value, LLVMBuildBitCast, (Builder, Value, Type, const char *))                                         \
    X(Value, LLVMBuildCall2, (Builder, Type, Value, Value *, unsigned, const char *))                        \
    X(Value, LLVMBuildExtractElement, (Builder, Value, Value, const char *))                                 \
    X(Value, LLVMBuildGEP2, (Builder, Type, Value, Value *, unsigned, const char *))                         \
    X(Value, LLVMBuildInsertElement, (Builder, Value, Value, Value, const char *))                           \
    X(Value, LLVMBuildIntToPtr, (Builder, Value, Type, const char *))                                        \
    X(Value, LLVMBuildLoad2, (Builder, Type, Value, const char *))                                           \
    X(Value, LLVMBuildPointerCast, (Builder, Value, Type, const char *))                                     \
    X(Value, LLVMBuildStore, (Builder, Value, Value))                                                        \
    X(Value, LLVMBuildTruncOrBitCast, (Builder, Value, Type, const char *))                                  \
    X(Value, LLVMBuildZExtOrBitCast, (Builder, Value, Type, const char *))                                   \
    X(Value, LLVMConstInt, (Type, unsigned long long, int))                                                  \
    X(long long, LLVMConstIntGetSExtValue, (Value))                                                          \
    X(Context, LLVMContextCreate, (void))                                                                    \
    X(unsigned, LLVMCountStructElementTypes, (Type))                                                         \
    X(Builder, LLVMCreateBuilderInContext, (Context))                                                        \
    X(Attribute, LLVMCreateEnumAttribute, (Context, unsigned, uint64_t))                                     \
    X(int, LLVMCreateMemoryBufferWithContentsOfFile, (const char *, Buffer *, char **))                      \
    X(PassOptions, LLVMCreatePassBuilderOptions, (void))                                                     \
    X(TargetMachine, LLVMCreateTargetMachine,                                                                \
      (Target, const char *, const char *, const char *, int, int, int))                                     \
    X(Metadata, LLVMDIBuilderCreateDebugLocation, (Context, unsigned, unsigned, Metadata, Metadata))         \
    X(const char *, LLVMDIFileGetFilename, (Metadata, unsigned *))                                           \
    X(unsigned, LLVMDILocationGetColumn, (Metadata))                                                         \
    X(Metadata, LLVMDILocationGetInlinedAt, (Metadata))                                                      \
    X(unsigned, LLVMDILocationGetLine, (Metadata))                                                           \
    X(Metadata, LLVMDILocationGetScope, (Metadata))                                                          \
    X(Metadata, LLVMDIScopeGetFile, (Metadata))                                                              \
    X(unsigned, LLVMDISubprogramGetLine, (Metadata))                                                         \
    X(void, LLVMDeleteGlobal, (Value))                                                                       \
    X(Type, LLVMFunctionType, (Type, Type *, unsigned, int))                                                 \
    X(unsigned, LLVMGetAlignment, (Value))                                                                   \
    X(Type, LLVMGetAllocatedType, (Value))                                                                   \
    X(unsigned, LLVMGetArrayLength, (Type))                                                                  \
    X(Value, LLVMGetBasicBlockParent, (Block))                                                               \
    X(size_t, LLVMGetBufferSize, (Buffer))                                                                   \
    X(const char *, LLVMGetBufferStart, (Buffer))                                                            \
    X(Attribute, LLVMGetCallSiteEnumAttribute, (Value, unsigned, unsigned))                                  \
    X(Value, LLVMGetCalledValue, (Value))                                                                    \
    X(Value, LLVMGetCondition, (Value))                                                                      \
    X(int, LLVMGetConstOpcode, (Value))                                                                      \
    X(Type, LLVMGetElementType, (Type))                                                                      \
    X(Attribute, LLVMGetEnumAttributeAtIndex, (Value, unsigned, unsigned))                                   \
    X(unsigned, LLVMGetEnumAttributeKindForName, (const char *, size_t))                                     \
    X(uint64_t, LLVMGetEnumAttributeValue, (Attribute))                                                      \
    X(char *, LLVMGetErrorMessage, (Failure))                                                                \
    X(Block, LLVMGetFirstBasicBlock, (Value))                                                                \
    X(Value, LLVMGetFirstFunction, (Module))                                                                 \
    X(Value, LLVMGetFirstInstruction, (Block))                                                               \
    X(Use, LLVMGetFirstUse, (Value))                                                                         \
    X(unsigned, LLVMGetFunctionCallConv, (Value))                                                            \
    X(Type, LLVMGetGEPSourceElementType, (Value))                                                            \
    X(int, LLVMGetICmpPredicate, (Value))                                                                    \
    X(Value, LLVMGetInitializer, (Value))                                                                    \
    X(Value, LLVMGetInlineAsm, (Type, const char *, size_t, const char *, size_t, int, int, int, int))       \
    X(int, LLVMGetInstructionOpcode, (Value))                                                                \
    X(Block, LLVMGetInstructionParent, (Value))                                                              \
    X(int, LLVMGetLinkage, (Value))                                                                          \
    X(unsigned, LLVMGetMDKindIDInContext, (Context, const char *, unsigned))                                 \
    X(Value, LLVMGetMetadata, (Value, unsigned))                                                             \
    X(Layout, LLVMGetModuleDataLayout, (Module))                                                             \
    X(Value, LLVMGetNamedFunction, (Module, const char *))                                                   \
    X(Value, LLVMGetNamedGlobal, (Module, const char *))                                                     \
    X(unsigned, LLVMGetNamedMetadataNumOperands, (Module, const char *))                                     \
    X(void, LLVMGetNamedMetadataOperands, (Module, const char *, Value *))                                   \
    X(Block, LLVMGetNextBasicBlock, (Block))                                                                 \
    X(Value, LLVMGetNextFunction, (Value))                                                                   \
    X(Value, LLVMGetNextInstruction, (Value))                                                                \
    X(Use, LLVMGetNextUse, (Use))                                                                            \
    X(int, LLVMGetNumOperands, (Value))                                                                      \
    X(Value, LLVMGetOperand, (Value, unsigned))                                                              \
    X(Value, LLVMGetParam, (Value, unsigned))                                                                \
    X(Value, LLVMGetParamParent, (Value))                                                                    \
    X(unsigned, LLVMGetPointerAddressSpace, (Type))                                                          \
    X(Metadata, LLVMGetSubprogram, (Value))                                                                  \
    X(const char *, LLVMGetTarget, (Module))                                                                 \
    X(int, LLVMGetTargetFromTriple, (const char *, Target *, char **))                                       \
    X(int, LLVMGetTypeKind, (Type))                                                                          \
    X(Value, LLVMGetUndef, (Type))                                                                           \
    X(Value, LLVMGetUser, (Use))                                                                             \
    X(const char *, LLVMGetValueName2, (Value, size_t *))                                                    \
    X(int, LLVMGetVolatile, (Value))                                                                         \
    X(Type, LLVMGlobalGetValueType, (Value))                                                                 \
    X(void, LLVMInitializeNVPTXAsmPrinter, (void))                                                           \
    X(void, LLVMInitializeNVPTXTarget, (void))                                                               \
    X(void, LLVMInitializeNVPTXTargetInfo, (void))                                                           \
    X(void, LLVMInitializeNVPTXTargetMC, (void))                                                             \
    X(void, LLVMInstallFatalErrorHandler, (void (*)(const char *)))                                          \
    X(void, LLVMInstructionEraseFromParent, (Value))                                                         \
    X(Metadata, LLVMInstructionGetDebugLoc, (Value))                                                         \
    X(void, LLVMInstructionSetDebugLoc, (Value, Metadata))                                                   \
    X(Type, LLVMIntTypeInContext, (Context, unsigned))                                                       \
    X(Value, LLVMIsAArgument, (Value))                                                                       \
    X(Value, LLVMIsAConstantExpr, (Value))                                                                   \
    X(Value, LLVMIsAConstantInt, (Value))                                                                    \
    X(Value, LLVMIsAFunction, (Value))                                                                       \
    X(Value, LLVMIsAGlobalVariable, (Value))                                                                 \
    X(Value, LLVMIsAInlineAsm, (Value))                                                                      \
    X(Value, LLVMIsAInstruction, (Value))                                                                    \
    X(Value, LLVMIsAMemIntrinsic, (Value))                                                                   \
    X(Value, LLVMIsAPHINode, (Value))                                                                        \
    X(int, LLVMIsDeclaration, (Value))                                                                       \
    X(int, LLVMIsGlobalConstant, (Value))                                                                    \
    X(Value, LLVMMDNodeInContext, (Context, Value *, unsigned))                                              \
    X(unsigned long long, LLVMOffsetOfElement, (Layout, Type, unsigned))                                     \
    X(int, LLVMParseBitcodeInContext2, (Context, Buffer, Module *))                                          \
    X(void, LLVMParseCommandLineOptions, (int, const char *const *, const char *))                           \
    X(Type, LLVMPointerType, (Type, unsigned))                                                               \
    X(void, LLVMPositionBuilderBefore, (Builder, Value))                                                     \
    X(void, LLVMRemoveEnumAttributeAtIndex, (Value, unsigned, unsigned))                                     \
    X(void, LLVMReplaceAllUsesWith, (Value, Value))                                                          \
    X(Failure, LLVMRunPasses, (Module, const char *, TargetMachine, PassOptions))                            \
    X(void, LLVMSetAlignment, (Value, unsigned))                                                             \
    X(void, LLVMSetLinkage, (Value, int))                                                                    \
    X(void, LLVMSetMetadata, (Value, unsigned, Value))                                                       \
    X(void, LLVMSetOperand, (Value, unsigned, Value))                                                        \
    X(void, LLVMSetVolatile, (Value, int))                                                                   \
    X(Type, LLVMStructGetTypeAtIndex, (Type, unsigned))                                                      \
    X(int, LLVMTargetMachineEmitToMemoryBuffer, (TargetMachine, Module, int, char **, Buffer *))             \
    X(Type, LLVMTypeOf, (Value))                                                                             \
    X(Type, LLVMVectorType, (Type, unsigned))                                                                \
    X(Type, LLVMVoidTypeInContext, (Context))                                                                \
    /* From the C++ library that LLVM brings. */                                                             \
    X(char *, __cxa_demangle, (const char *, char *, size_t *, int *))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration */
#define LLVM_DECLARE(result, name, parameters) extern result(*name) parameters;
LLVM_FUNCTIONS(LLVM_DECLARE)

bool llvm_load(const char *library, GError **error);
